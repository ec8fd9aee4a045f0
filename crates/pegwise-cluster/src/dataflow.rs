//! The rounds, as a timely dataflow with one worker in each process. A round is a timestamp, and timely's
//! progress tracking says when all of its messages have arrived.

use std::cell::RefCell;
use std::io::{self, Read, Write};
use std::mem::ManuallyDrop;
use std::net::Shutdown;
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_bytes::ByteBuf;
use timely::WorkerConfig;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::allocator::{Allocator, AllocatorBuilder, ProcessBuilder};
use timely::communication::{Hooks, initialize_from};
use timely::dataflow::operators::{Exchange, Input, Inspect, Probe};
use timely::dataflow::{InputHandle, ProbeHandle};
use timely::worker::Worker;

use crate::heartbeat::Monitor;
use crate::lock;
use crate::sealed::Sealed;

/// A message for, or from, each process.
pub(crate) type Round = Vec<Vec<u8>>;

/// A process that stops says why on its other connection, and that gets so long to arrive.
const TIME_FOR_LAST_WORD: Duration = Duration::from_secs(1);

/// A round, the process that it is for, the one that it is from, and the message.
type Letter = (u64, usize, usize, ByteBuf);

/// Answers each request with the same round's messages to this process.
pub(crate) fn serve(
    streams: Vec<Option<Sealed>>,
    monitor: &Arc<Monitor>,
    requests: Receiver<Round>,
    replies: Sender<Round>,
) -> io::Result<()> {
    let (process, hooks) = (monitor.process, Hooks::default());
    let link = |(peer, stream): (usize, Option<Sealed>)| {
        stream.map(|stream| Link::new(stream, peer, monitor)).transpose()
    };
    let links = streams.into_iter().enumerate().map(link).collect::<io::Result<_>>()?;
    let local = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
    let (builders, guard) = initialize_networking_from_sockets(local, links, process, 1, hooks)?;
    // Timely's own shutdown waits for every peer, even a lost one. The last words take its place.
    std::mem::forget(guard);
    let (builders, requests) =
        (builders.into_iter().map(AllocatorBuilder::Tcp), Mutex::new(requests));
    let work = move |allocator| run_rounds(allocator, &lock(&requests), &replies);
    initialize_from(builders.collect(), Box::new(()), work).map(drop).map_err(io::Error::other)
}

fn run_rounds(allocator: Allocator, requests: &Receiver<Round>, replies: &Sender<Round>) {
    let (process, processes) = (allocator.index(), allocator.peers());
    // A worker with no clock never parks, and would take a core from the search.
    let worker = Worker::new(WorkerConfig::default(), allocator, Some(Instant::now()));
    let mut worker = ManuallyDrop::new(worker);

    let (mut input, probe) = (ManuallyDrop::new(InputHandle::new()), ProbeHandle::new());
    let inbox = Rc::new(RefCell::new(Vec::<Letter>::new()));
    worker.dataflow::<u64, _, _>(|scope| {
        let inbox = Rc::clone(&inbox);
        scope
            .input_from(&mut input)
            .container::<Vec<Letter>>()
            .exchange(|letter| letter.1 as u64)
            .inspect(move |letter| inbox.borrow_mut().push(letter.clone()))
            .probe_with(&probe);
    });
    for (round, messages) in (0..).zip(requests) {
        for (to, message) in messages.into_iter().enumerate() {
            input.send((round, to, process, ByteBuf::from(message)));
        }
        input.advance_to(round + 1);
        worker.step_or_park_while(None, || probe.less_than(input.time()));
        // A quicker process may already have sent its next round.
        let mut reply = vec![Vec::new(); processes];
        for (_, _, from, message) in inbox.borrow_mut().extract_if(.., |letter| letter.0 == round) {
            reply[from] = message.into_vec();
        }
        drop(replies.send(reply));
    }
}

/// A connection that never shows timely a failure, since it would panic. The thread that meets one
/// reports it, and then sleeps for good.
#[derive(Clone)]
struct Link {
    stream: Sealed,
    peer: usize,
    monitor: Arc<Monitor>,
}

impl Link {
    fn new(stream: Sealed, peer: usize, monitor: &Arc<Monitor>) -> io::Result<Self> {
        // A firewall can drop this connection and spare the heartbeat's.
        #[cfg(target_os = "linux")]
        socket2::SockRef::from(stream.socket()).set_tcp_user_timeout(Some(2 * monitor.timeout))?;
        Ok(Self { stream, peer, monitor: Arc::clone(monitor) })
    }

    fn fail(&self, error: &io::Error) -> ! {
        thread::sleep(TIME_FOR_LAST_WORD);
        self.monitor.lose(self.peer, error);
        loop {
            thread::park();
        }
    }
}

impl Read for Link {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.stream.read(bytes).or_else(|error| self.fail(&error))
    }
}

impl Write for Link {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).or_else(|error| self.fail(&error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Link {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(self.clone())
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.stream.socket().set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.stream.socket().shutdown(how).or(Ok(()))
    }
}
