//! The hosts file: a `host:port` for each process, in order.

use std::io;
use std::net::{SocketAddr, TcpListener, ToSocketAddrs};

use twox_hash::XxHash3_64;

/// Every process talks to every other, with three threads for each.
pub const MOST_PROCESSES: usize = 256;

/// Where each process listens.
#[derive(Clone, Debug)]
pub struct Hosts(Vec<Host>);

#[derive(Clone, Debug)]
struct Host {
    name: String,
    addresses: Vec<SocketAddr>,
}

impl Hosts {
    /// Reads the file, and looks up its names. Empty lines, and whatever follows a `#`, are passed over.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut hosts: Vec<Host> = Vec::new();
        for (line, number) in text.replace("\r\n", "\n").split(['\n', '\r']).zip(1..) {
            let line = line.split('#').next().unwrap_or(line).trim_matches(is_separator);
            if line.is_empty() {
                continue;
            } else if hosts.len() == MOST_PROCESSES {
                return Err(format!("there are more than {MOST_PROCESSES} hosts"));
            }
            let host = Host::parse(line).map_err(|fault| format!("line {number}: {fault}"))?;
            if hosts.iter().any(|earlier| earlier.name == host.name) {
                let name = host.name;
                return Err(format!(
                    "line {number}: {name} is there twice; give each its own port"
                ));
            }
            hosts.push(host);
        }
        // Debian, for one, gives a machine's own name a loopback address.
        let is_local = |host: &Host| host.addresses.iter().all(|it| it.ip().is_loopback());
        if let Some(local) = hosts.iter().find(|host| is_local(host))
            && !hosts.iter().all(is_local)
        {
            return Err(format!(
                "{} is a loopback address here, which the other hosts cannot reach; \
                 write the machine's numeric address on their network",
                local.name
            ));
        }
        match hosts.is_empty() {
            true => Err("there are no hosts; write a host:port on each line".into()),
            false => Ok(Self(hosts)),
        }
    }

    /// How many there are.
    pub fn processes(&self) -> usize {
        self.0.len()
    }

    /// A process's `host:port`.
    pub fn name(&self, process: usize) -> &str {
        &self.0[process].name
    }

    /// Listens on a process's address, and on no other.
    pub fn listen(&self, process: usize) -> io::Result<TcpListener> {
        TcpListener::bind(self.addresses(process))
    }

    pub(crate) fn addresses(&self, process: usize) -> &[SocketAddr] {
        &self.0[process].addresses
    }

    /// The same for two files just when they list the same hosts in the same order.
    pub(crate) fn fingerprint(&self) -> u64 {
        let names: Vec<_> = self.0.iter().map(|host| host.name.as_str()).collect();
        XxHash3_64::oneshot(names.join(" ").as_bytes())
    }
}

impl Host {
    fn parse(line: &str) -> Result<Self, String> {
        let is_between = |letter| letter == ':' || is_separator(letter);
        let parts = line.rsplit_once(is_between).and_then(|(host, port)| {
            let host = host.trim_end_matches(is_between);
            let port = port.parse::<u16>().ok().filter(|&port| port > 0)?;
            (!host.is_empty() && !host.contains(is_separator)).then_some((host, port))
        });
        let Some((host, port)) = parts else {
            return Err(format!(
                "{line:.60?} is not a host and a port, such as node1:7400; put # before a title"
            ));
        };
        let name = format!("{}:{port}", host.to_lowercase());
        let found = name.to_socket_addrs().map_err(|why| format!("cannot find {host:?}: {why}"))?;
        let addresses: Vec<_> = found.collect();
        if addresses.iter().any(|address| address.ip().is_unspecified()) {
            return Err(format!("{host} is no one machine's address; write the host's own"));
        }
        Ok(Self { name, addresses })
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '"')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn saved_forms_give_the_same_hosts() {
        let clean = Hosts::parse("127.0.0.1:7400\n[::1]:7401\n").unwrap();
        for text in [
            "# ours\r\n\r\n  127.0.0.1:7400  # first\r\n[::1]:7401",
            "127.0.0.1 7400\r[::1]\t7401\r",
            "\"127.0.0.1\",\"7400\"\n,\n[::1];7401;\n",
        ] {
            assert_eq!(Hosts::parse(text).unwrap().fingerprint(), clean.fingerprint(), "{text}");
        }
        let swapped = Hosts::parse("[::1]:7401\n127.0.0.1:7400").unwrap();
        assert_ne!(swapped.fingerprint(), clean.fingerprint());
    }

    #[test]
    fn a_bad_file_is_refused_with_its_line() {
        let many: String = (1..300).map(|port| format!("127.0.0.1:{port}\n")).collect();
        for (text, fault) in [
            ("# none", "no hosts"),
            ("127.0.0.1:1\n\n127.0.0.1", "line 3"),
            ("My cluster\n127.0.0.1:1", "line 1"),
            ("127.0.0.1:0", "not a host and a port"),
            ("127.0.0.1:70000", "not a host and a port"),
            ("127.0.0.1:1 127.0.0.1:2", "not a host and a port"),
            ("127.0.0.1:1\n127.0.0.1 1", "twice"),
            ("0.0.0.0:1", "host's own"),
            ("192.0.2.1:1\n127.0.1.1:1", "127.0.1.1:1 is a loopback address"),
            (&many, "more than 256"),
        ] {
            assert!(Hosts::parse(text).unwrap_err().contains(fault), "{text}");
        }
    }
}
