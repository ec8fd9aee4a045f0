//! `hanoi play`: the game in a terminal.
//!
//! Keys and searches each have a thread, so the screen answers during any search, and a signal is
//! heeded even if the terminal has gone.

mod game;
mod screen;
mod searcher;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use pegwise::{Budget, Puzzle};
use pegwise_formats::{Failure, Status};
use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event, KeyCode, KeyModifiers};

use self::game::Game;
use self::searcher::{Finding, Searcher};
use crate::coach;

/// How often signals are looked for.
const TICK: Duration = Duration::from_millis(50);

enum News {
    Terminal(io::Result<Event>),
    /// For the position that had this number.
    Found(u64, Result<Finding, Failure>),
}

/// Plays until the user quits or it `is_interrupted`. The caller must defer signals meanwhile, so that
/// the terminal is left as it was found.
pub fn play(
    puzzle: &Puzzle,
    budget: &Budget,
    is_interrupted: impl Fn() -> bool,
) -> Result<Status, Failure> {
    coach::check_size(puzzle)?;
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        let message = "play needs a terminal; to judge moves from a file, use `hanoi verify`";
        return Err(Failure::Invalid(message.into()));
    }
    let (sender, news) = channel();
    let mut game = Game::new(puzzle.clone(), Searcher::start(puzzle, budget, sender.clone()));
    let is_over = Arc::new(AtomicBool::new(false));
    // This also sets a panic hook that restores the terminal.
    let ended = ratatui::try_init().and_then(|mut terminal| {
        forward_events(sender, Arc::clone(&is_over));
        let ended = run(&mut terminal, &mut game, &news, is_interrupted);
        // Dropping a terminal that has been closed would complain to it, and so panic.
        if terminal.show_cursor().is_err() {
            std::mem::forget(terminal);
        }
        ended
    });
    is_over.store(true, SeqCst);
    Ok(ratatui::try_restore().and(ended)?)
}

fn forward_events(news: Sender<News>, is_over: Arc<AtomicBool>) {
    thread::spawn(move || {
        while !is_over.load(SeqCst) {
            let event =
                event::poll(TICK).and_then(|is_ready| is_ready.then(event::read).transpose());
            if event.transpose().is_some_and(|event| news.send(News::Terminal(event)).is_err()) {
                break;
            }
        }
    });
}

fn run(
    terminal: &mut DefaultTerminal,
    game: &mut Game,
    news: &Receiver<News>,
    is_interrupted: impl Fn() -> bool,
) -> io::Result<Status> {
    let mut has_changed = true;
    while !is_interrupted() {
        if game.solve_on(Instant::now()) || has_changed {
            terminal.draw(|frame| screen::draw(frame, game))?;
        }
        let next = news.recv_timeout(TICK).ok();
        has_changed = next.is_some();
        match next {
            Some(News::Found(number, found)) => game.hear(number, found),
            Some(News::Terminal(event)) => {
                let Some(key) = event?.as_key_press_event() else { continue };
                match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
                    (KeyCode::Char('c'), true) => break,
                    (KeyCode::Char('q' | 'Q'), false) => return Ok(Status::Answered),
                    (code, false) => game.press(code),
                    _ => {}
                }
            }
            None => {}
        }
    }
    Ok(Status::Interrupted)
}
