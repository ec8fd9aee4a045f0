//! Two processes with a relay between them, on the loopback address.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Duration;

use pegwise::{Budget, Peers, Stop};
use pegwise_cluster::{Cluster, Hosts, Invitation, Secret};

/// Longer than any frame.
const MESSAGE_BYTES: usize = 200_000;

/// Passes calls on to `target`, and flips a bit in that byte of what each caller sends.
fn relay(listener: TcpListener, target: &TcpListener, flipped: u64) {
    let target = target.local_addr().unwrap();
    thread::spawn(move || {
        // The heartbeat's, and the rounds'.
        for mut caller in listener.incoming().flatten().take(2) {
            let mut answerer = TcpStream::connect(target).unwrap();
            let mut back = (answerer.try_clone().unwrap(), caller.try_clone().unwrap());
            thread::spawn(move || io::copy(&mut back.0, &mut back.1));
            thread::spawn(move || {
                let mut byte = [0];
                io::copy(&mut (&caller).take(flipped), &mut answerer)?;
                caller.read_exact(&mut byte)?;
                answerer.write_all(&[byte[0] ^ 1])?;
                io::copy(&mut caller, &mut answerer)
            });
        }
    });
}

/// Process 0, and what it gets when each process sends many copies of its own number.
fn exchange(flipped: u64) -> (Cluster, Result<Vec<Vec<u8>>, Stop>) {
    let [relayed, first, second] = [(); 3].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let lines = [&relayed, &second].map(|listener| listener.local_addr().unwrap().to_string());
    let (hosts, secret) = (Hosts::parse(&lines.join("\n")).unwrap(), Secret::random().unwrap());
    relay(relayed, &first, flipped);
    let [first, second] = [(0, first), (1, second)].map(|(process, listener)| {
        let (hosts, secret, timeout) = (hosts.clone(), secret.clone(), Duration::from_mins(1));
        Cluster::join(listener, Invitation { hosts, process, secret, timeout }).unwrap()
    });
    let send = |from: &Cluster| {
        from.exchange(vec![vec![from.process() as u8; MESSAGE_BYTES]; 2], &Budget::new())
    };
    // It must stay in the cluster until the other has its messages.
    let _second = thread::spawn(move || (send(&second), second));
    let received = send(&first);
    (first, received)
}

#[test]
fn a_long_message_arrives_whole() {
    assert!(exchange(u64::MAX).1.unwrap() == [[0; MESSAGE_BYTES], [1; MESSAGE_BYTES]]);
}

#[test]
fn a_message_that_is_changed_on_the_way_is_a_fault() {
    let (first, received) = exchange(MESSAGE_BYTES as u64 / 2);
    assert!(received.is_err());
    assert!(first.fault().unwrap().message.contains("changed on the way"), "{:?}", first.fault());
}
