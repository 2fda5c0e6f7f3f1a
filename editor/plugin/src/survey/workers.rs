//! The two threads behind the survey. One compiles and checks; the other bakes, so that a long bake
//! holds up no other finding.

use std::{
    io,
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use fyrox_muster::check::{Finding, Fix, SceneCopy, Survey, Surveyor};

/// How often the data folder is looked at for changes.
const POLL: Duration = Duration::from_secs(1);
/// How many findings are listed. Each takes the editor's thread some time to lay out.
const MAX_LISTED: usize = 50;

/// Jobs are numbered in order.
pub(super) type Job = (u64, SceneCopy);

/// The findings of a survey, as the panel lists them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Verdict {
    pub listed: Vec<(Finding, Option<Fix>)>,
    pub unlisted: Vec<Finding>,
}

/// What has come of a job. One is surveyed again when a file changes.
pub(super) enum News {
    Surveyed(u64, Arc<Survey>),
    Failed(u64, String),
    /// All the findings that take no navmesh.
    Checked(Arc<Survey>, Verdict),
    Baking(f32),
    Finished(Arc<Survey>, Verdict),
}

/// The threads end when the sender is dropped.
pub(super) fn start(surveyor: Surveyor) -> io::Result<(Sender<Job>, Receiver<News>)> {
    let ((jobs, job_queue), (news, inbox)) = (mpsc::channel(), mpsc::channel());
    let (baker, bake_queue) = mpsc::channel();
    let bakers_news = news.clone();
    thread::Builder::new()
        .name("muster-baker".into())
        .spawn(move || bake_all(&bake_queue, &bakers_news))?;
    thread::Builder::new()
        .name("muster-surveyor".into())
        .spawn(move || survey_all(surveyor, &job_queue, &baker, &news))?;
    Ok((jobs, inbox))
}

fn survey_all(
    mut surveyor: Surveyor,
    jobs: &Receiver<Job>,
    baker: &Sender<Arc<Survey>>,
    news: &Sender<News>,
) -> Option<()> {
    let mut job = jobs.recv().ok()?;
    loop {
        let (number, scene) = &job;
        match survive(|| surveyor.survey(scene)).and_then(|it| it.map_err(|it| it.to_string())) {
            Ok(survey) => {
                let survey = Arc::new(survey);
                news.send(News::Surveyed(*number, survey.clone())).ok()?;
                baker.send(survey.clone()).ok()?;
                let verdict = survive(|| verdict(&survey)).unwrap_or_default();
                news.send(News::Checked(survey, verdict)).ok()?;
            }
            Err(error) => news.send(News::Failed(*number, error)).ok()?,
        }
        loop {
            match jobs.recv_timeout(POLL) {
                Ok(next) => break job = jobs.try_iter().last().unwrap_or(next),
                Err(RecvTimeoutError::Timeout) if surveyor.have_files_changed() => break,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return None,
            }
        }
    }
}

fn bake_all(surveys: &Receiver<Arc<Survey>>, news: &Sender<News>) -> Option<()> {
    let mut next = None;
    loop {
        let waiting = surveys.try_iter().last().or(next.take());
        let survey = waiting.or_else(|| surveys.recv().ok())?;
        // Moving a start does not call a bake off: the next survey needs the same navmesh.
        let progress = |share| {
            next = surveys.try_iter().last().or(next.take());
            let is_outdated = next.iter().any(|next| !survey.has_same_level(next));
            match is_outdated || news.send(News::Baking(share)).is_err() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        if survive(|| survey.bake(progress)) != Ok(ControlFlow::Break(())) {
            let verdict = survive(|| verdict(&survey)).unwrap_or_default();
            news.send(News::Finished(survey, verdict)).ok()?;
        }
    }
}

fn verdict(survey: &Survey) -> Verdict {
    let mut findings = survey.findings();
    let unlisted = findings.split_off(findings.len().min(MAX_LISTED));
    let with_fix = |finding| {
        let fix = survey.fix_for(&finding);
        (finding, fix)
    };
    Verdict {
        listed: findings.into_iter().map(with_fix).collect(),
        unlisted,
    }
}

/// A game's own scripts run in a survey, and their panic must not end the checking for good.
fn survive<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| "checking the scene crashed".into())
}
