//! Only those with the secret take part.

use std::io::Write;

use super::*;

fn assert_answers(processes: impl IntoIterator<Item = Child>) {
    let all: Vec<_> = processes.into_iter().map(ended).collect();
    assert!(all.iter().all(|ran| ran.status == 0), "{}", all[0].stderr);
    assert_eq!(all[0].stdout, DISTANCE);
}

#[test]
fn strangers_neither_end_nor_stall_a_run() {
    let (hosts, args) = (Hosts::new(3), format!("distance {SHORT}"));
    let first = hosts.start(0, &args);
    let unsealed = b"pegwise-cluster 9.0.0/1 0 1 heartbeat\n";
    // A challenge, and then a frame of the right size.
    let badly_sealed = [&[7; 32][..], &256u16.to_le_bytes(), &[b' '; 256 + 32]].concat();
    let speeches = [&b"GET / HTTP/1.1\r\n\r\n"[..], &[0xff; 1000], unsealed, &badly_sealed];
    // More stay silent than there is room for.
    let strangers = speeches.into_iter().chain([&b""[..]; 150]).map(|bytes| {
        let mut stranger = hosts.call(0);
        stranger.write_all(bytes).map(|()| stranger).unwrap()
    });
    let _strangers: Vec<_> = strangers.collect();
    assert_answers([first, hosts.start(2, &args), hosts.start(1, &args)]);
}

#[test]
fn a_process_with_another_secret_is_a_stranger_whether_it_calls_or_answers() {
    for (own, other) in [(0, 1), (1, 0)] {
        let (hosts, args) = (Hosts::new(2), format!("distance {SHORT}"));
        let waiting = hosts.start(own, &args);
        let mut stranger = hosts.command(other, &format!("{args} --peer-timeout 2s"));
        let stranger = stranger.env("HANOI_SECRET", SECRET.to_uppercase()).spawn().unwrap();
        let hint = "did not appear within 2s; a connection did not prove the secret";
        hosts.assert_blamed(own, hint, vec![stranger]);

        let mut both = [waiting, hosts.start(other, &args)];
        both.swap(0, own);
        assert_answers(both);
    }
}

#[test]
fn a_secret_is_the_same_from_a_file_however_that_was_saved() {
    let (hosts, args) = (Hosts::new(2), format!("distance {SHORT}"));
    std::fs::write(hosts.folder.path().join("secret"), format!("\u{feff}{SECRET}\r\n")).unwrap();
    let mut from_file = hosts.command(1, &format!("{args} --secret-file secret"));
    from_file.env("HANOI_SECRET", "the flag has the last word");
    assert_answers([hosts.start(0, &args), from_file.spawn().unwrap()]);
}

#[test]
fn a_missing_or_short_secret_is_refused_with_a_way_to_make_one() {
    let (hosts, args) = (Hosts::new(1), format!("distance {SHORT}"));
    let missing = || hosts.command(0, &args).env_remove("HANOI_SECRET").spawn().unwrap();
    let short = hosts.command(0, &args).env("HANOI_SECRET", "hunter2").spawn().unwrap();
    let args = format!("{args} --secret-file cluster.secret");
    assert_refused([missing(), short, hosts.start(0, &args)], "Make one with");
    #[cfg(unix)]
    {
        let advice = ended(missing()).stderr;
        let mut shell = Command::new("sh");
        shell.args(["-ec", advice.lines().nth(1).unwrap()]).current_dir(&hosts.folder);
        assert!(shell.status().unwrap().success());
        assert_answers([hosts.start(0, &args)]);
    }
}
