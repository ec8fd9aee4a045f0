//! Making all the connections. A process dials those with lower numbers, and answers the rest. Whoever
//! does not prove the secret is dropped, and has no effect but a hint in the message after a time-out.

use std::collections::VecDeque;
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::POLL;
use crate::greeting::{Greeting, Purpose, Unproved};
use crate::heartbeat::{Cause, Monitor};
use crate::sealed::Sealed;
use crate::secret::Secret;

const REDIAL_AFTER: Duration = Duration::from_millis(50);
/// After meeting a process that does not fit, this one stays so long, for the others to meet it too.
const STAY_AFTER_MISFIT: Duration = Duration::from_secs(1);
/// When there is no room for another caller, one that has had so long to prove itself makes way.
const MAKE_WAY_AFTER: Duration = Duration::from_millis(250);

type Met = (Greeting, Sealed);

pub(crate) struct Meeting {
    monitor: Arc<Monitor>,
    secret: Secret,
    /// Whether a connection has been made that came to nothing.
    has_met_stranger: AtomicBool,
}

impl Meeting {
    pub fn new(monitor: Arc<Monitor>, secret: Secret) -> Arc<Self> {
        Arc::new(Self { monitor, secret, has_met_stranger: false.into() })
    }

    /// The links for the rounds, by process, or `None` after a fault. The monitor gets the others.
    /// At most `room` unproved callers are held at once, and none afterwards.
    pub fn hold(
        self: Arc<Self>,
        listener: TcpListener,
        room: usize,
    ) -> Option<Vec<Option<Sealed>>> {
        let monitor = &self.monitor;
        let (own, processes, began) = (monitor.process, monitor.hosts.processes(), Instant::now());
        let (met, arrivals) = mpsc::channel();
        for peer in 0..own {
            let (meeting, met) = (Arc::clone(&self), met.clone());
            monitor.spawn(move || {
                meeting.dial(peer, Purpose::Heartbeat, &met);
                meeting.dial(peer, Purpose::Rounds, &met);
            });
        }
        if let Err(error) = listener.set_nonblocking(true) {
            monitor.blame(own, Cause::Lost, format_args!("cannot listen: {error}"));
        }
        let (mut links, mut is_watched) = (vec![None; processes], vec![false; processes]);
        let (mut callers, mut misfit) = (VecDeque::new(), None);
        while monitor.fault().is_none() {
            let answered = self.answer(&mut callers);
            for (greeting, link) in answered.into_iter().chain(arrivals.try_iter()) {
                let peer = greeting.from;
                match (greeting.misfit(&monitor.hosts), greeting.purpose) {
                    (Some(why), _) => drop(misfit.get_or_insert((why, Instant::now()))),
                    _ if peer >= processes || peer == own => {}
                    (_, Purpose::Heartbeat) if !is_watched[peer] => {
                        is_watched[peer] = true;
                        monitor.watch(peer, link);
                    }
                    (_, Purpose::Rounds) if links[peer].is_none() => links[peer] = Some(link),
                    _ => {}
                }
            }
            let is_missing =
                |&peer: &usize| peer != own && !(is_watched[peer] && links[peer].is_some());
            match (&misfit, (0..processes).find(is_missing)) {
                (Some((why, since)), _) if since.elapsed() > STAY_AFTER_MISFIT => {
                    monitor.blame(own, Cause::Refused, why);
                }
                (None, None) => return Some(links),
                (None, Some(peer)) if began.elapsed() > monitor.timeout => self.give_up_on(peer),
                _ => {}
            }
            accept(&listener, &mut callers, room);
            thread::sleep(POLL);
        }
        None
    }

    fn dial(&self, peer: usize, purpose: Purpose, met: &Sender<Met>) {
        let Monitor { hosts, process, .. } = &*self.monitor;
        let greeting = Greeting::new(hosts, *process, peer, purpose);
        let call = |address| {
            let answer = Unproved::dial(address).ok()?.greet(&greeting, &self.secret);
            answer.inspect_err(|_| self.has_met_stranger.store(true, Relaxed)).ok()
        };
        while self.monitor.fault().is_none() {
            if let Some(answer) = hosts.addresses(peer).iter().find_map(call) {
                return drop(met.send(answer));
            }
            thread::sleep(REDIAL_AFTER);
        }
    }

    /// Greets the callers that have proved themselves, and keeps those that still may.
    fn answer(&self, callers: &mut VecDeque<Unproved>) -> Vec<Met> {
        let Monitor { hosts, process, .. } = &*self.monitor;
        let mut met = Vec::new();
        for caller in std::mem::take(callers) {
            let heard = match caller.has_spoken() {
                Ok(false) => {
                    callers.push_back(caller);
                    continue;
                }
                spoken => spoken.and_then(|_| caller.hear(&self.secret)),
            };
            match heard {
                Ok((theirs, mut link))
                    if theirs.to == *process || theirs.misfit(hosts).is_some() =>
                {
                    let answer = Greeting::new(hosts, *process, theirs.from, theirs.purpose);
                    met.extend(answer.send(&mut link).map(|()| (theirs, link)));
                }
                _ => self.has_met_stranger.store(true, Relaxed),
            }
        }
        met
    }

    fn give_up_on(&self, peer: usize) {
        let hint = match self.has_met_stranger.load(Relaxed) {
            true => "; a connection did not prove the secret, so check that all have the same one",
            false => "",
        };
        let did = format!("did not appear within {:?}{hint}", self.monitor.timeout);
        self.monitor.blame(peer, Cause::Lost, did);
    }
}

/// Takes the waiting calls that there is room for. A caller can make its own call fail, so none is a fault.
fn accept(listener: &TcpListener, callers: &mut VecDeque<Unproved>, room: usize) {
    for _ in 0..room {
        let is_full = callers.len() == room;
        if is_full && callers[0].age() < MAKE_WAY_AFTER {
            return;
        }
        let Ok((socket, _)) = listener.accept() else { return };
        callers.drain(..usize::from(is_full));
        callers.extend(Unproved::new(socket));
    }
}
