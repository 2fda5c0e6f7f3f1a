//! One match of a playtest, on a real server that nobody has joined.

use std::{
    any::Any,
    collections::BTreeSet,
    io::Write,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use muster_net::CombinedServer;
use muster_world::{EventKind, LogLine, OpenError, Phase, Server, Tick};
use serde_json::json;

use crate::{
    FailedMatch, Playtest, PlaytestError,
    evidence::{Line, Record, Recorder},
};

pub(crate) struct Bout {
    pub outcome: Result<Record, FailedMatch>,
    /// Empty unless it was asked for.
    pub log: Vec<LogLine>,
    pub warnings: BTreeSet<String>,
}

/// Takes a match's events down through the lines of its log, so that a playtest and a log of real
/// play are read by the same code.
struct Scribe {
    recorder: Recorder,
    log: Option<Vec<LogLine>>,
    warnings: BTreeSet<String>,
    tick: Tick,
}

enum Halt {
    Stopped,
    HookFault(String),
    Refused(PlaytestError),
}

impl Bout {
    /// `None` if it was stopped before its end.
    pub fn play(
        test: &Playtest,
        number: u32,
        is_logged: bool,
        stop: &AtomicBool,
    ) -> Result<Option<Self>, PlaytestError> {
        let file = test.record.as_deref();
        let file = file.map(|folder| crate::replays::create(test, folder, number));
        let mut file = file.transpose().map_err(PlaytestError::Record)?;
        let replay = file.as_mut().map(|file| file as &mut dyn Write);
        Self::play_recorded(test, number, is_logged, stop, replay)
    }

    /// The same, writing its replay as it goes.
    pub fn play_recorded(
        test: &Playtest,
        number: u32,
        is_logged: bool,
        stop: &AtomicBool,
        replay: Option<&mut dyn Write>,
    ) -> Result<Option<Self>, PlaytestError> {
        let mut scribe = Scribe {
            recorder: Recorder::new(number, test.tick_rate.per_second()),
            log: is_logged.then(Vec::new),
            warnings: BTreeSet::new(),
            tick: Tick(0),
        };
        let heading = json!({ "match": number, "seed": test.seed });
        scribe.keep(LogLine::new("playtest", Tick(0), heading));
        let played = catch_unwind(AssertUnwindSafe(|| {
            scribe.serve(test, number, stop, replay)
        }));
        let outcome = match played.unwrap_or_else(|panic| Err(Halt::HookFault(describe(&*panic)))) {
            Ok(()) => Ok(scribe.recorder.finish()),
            Err(Halt::Stopped) => return Ok(None),
            Err(Halt::Refused(error)) => return Err(error),
            Err(Halt::HookFault(message)) => Err(FailedMatch {
                number,
                seed: test.seed,
                tick: scribe.tick.0,
                message,
            }),
        };
        Ok(Some(Self {
            outcome,
            log: scribe.log.unwrap_or_default(),
            warnings: scribe.warnings,
        }))
    }
}

impl Scribe {
    fn serve(
        &mut self,
        test: &Playtest,
        number: u32,
        stop: &AtomicBool,
        mut replay: Option<&mut dyn Write>,
    ) -> Result<(), Halt> {
        let (mut settings, plan) = test.replay(number).map_err(Halt::Refused)?;
        settings.explain_spawns = true;
        (settings.record, settings.record_explanations) = (replay.is_some(), test.explain_spawns);
        let nobody = Box::new(CombinedServer::new(Vec::new()));
        let opened = Server::new(test.registry.clone(), settings, plan, nobody);
        let mut server = opened.map_err(|error| match error {
            OpenError::BeginPlay(..) => Halt::HookFault(error.to_string()),
            error => Halt::Refused(error.into()),
        })?;
        let mut save = |server: &mut Server| {
            let Some(replay) = &mut replay else {
                return Ok(());
            };
            let chunks = server.take_recording();
            let saved = chunks.iter().try_for_each(|it| replay.write_all(&it.bytes));
            saved.map_err(|error| Halt::Refused(PlaytestError::Record(error)))
        };
        let outcome = self.follow(&mut server, test, stop, &mut save);
        // The match has been judged, whatever its `end_play` makes of that.
        _ = server.shut_down();
        save(&mut server).and(outcome)
    }

    fn follow(
        &mut self,
        server: &mut Server,
        test: &Playtest,
        stop: &AtomicBool,
        save: &mut dyn FnMut(&mut Server) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let limit = Tick(test.tick_rate.ticks(test.cut_off));
        while server.world().game_state().phase() != Phase::Over && !server.has_ended() {
            self.tick = server.world().now().tick;
            if stop.load(Relaxed) {
                return Err(Halt::Stopped);
            }
            if self.tick >= limit {
                return self.write(LogLine::new("cut_off", self.tick, json!({})));
            }
            let outcome = server.advance(1);
            save(server)?;
            for event in server.take_events() {
                match event.kind {
                    EventKind::Warning(warning) => _ = self.warnings.insert(warning),
                    EventKind::SpawnExplained(why) if !test.explain_spawns => {
                        self.recorder.explain(why);
                    }
                    _ => LogLine::of(&event).map_or(Ok(()), |line| self.write(line))?,
                }
            }
            outcome.map_err(|error| Halt::HookFault(error.to_string()))?;
        }
        Ok(())
    }

    fn write(&mut self, line: LogLine) -> Result<(), Halt> {
        let read = Line::parse(&line.to_string());
        self.keep(line);
        if let Some((tick, line)) = read.map_err(Halt::HookFault)? {
            self.recorder.take(tick, line);
        }
        Ok(())
    }

    fn keep(&mut self, line: LogLine) {
        if let Some(log) = &mut self.log {
            log.push(line);
        }
    }
}

fn describe(panic: &(dyn Any + Send)) -> String {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    let words = owned.or(panic.downcast_ref::<&str>().copied());
    format!("the game panicked: {}", words.unwrap_or("no message"))
}
