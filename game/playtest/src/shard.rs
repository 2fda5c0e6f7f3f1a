//! One share of a playtest, played on its own machine, and merging the shares into the whole's report.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::File,
    io::{self, BufRead, BufReader, Read},
    ops::ControlFlow,
    path::{Path, PathBuf},
    str::FromStr,
    time::{Duration, Instant},
};

use muster_rules::player::plain_text;
use muster_world::{Digest, LogLine};
use serde::{Deserialize, Serialize};

use crate::{
    Batch, Playtest, PlaytestError, Progress, Report,
    jobs::{Job, Played},
    words::list,
};

const MAX_FILE_BYTES: u64 = 1 << 30;
const MAX_HEADING_BYTES: u64 = 1 << 20;
/// The most missing shards that an error names.
const MAX_NAMED: usize = 10;

/// Which share of a playtest, written `I/N` with `I` from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ShardIndex {
    index: u32,
    count: u32,
}

/// Text that is no [`ShardIndex`].
#[derive(Debug, thiserror::Error)]
#[error(
    "write I/N, such as 2/8, where I is from 1 to N, and N at most {}",
    Playtest::MOST_MATCHES
)]
pub struct BadShardIndex;

impl FromStr for ShardIndex {
    type Err = BadShardIndex;

    fn from_str(text: &str) -> Result<Self, BadShardIndex> {
        let (index, count) = text.split_once('/').ok_or(BadShardIndex)?;
        let [index, count] = [index, count].map(|it| it.parse().unwrap_or(0));
        let is_valid = (1..=count).contains(&index) && count <= Playtest::MOST_MATCHES;
        let shard = is_valid.then_some(Self { index, count });
        shard.ok_or(BadShardIndex)
    }
}

impl TryFrom<String> for ShardIndex {
    type Error = BadShardIndex;

    fn try_from(text: String) -> Result<Self, BadShardIndex> {
        text.parse()
    }
}

impl From<ShardIndex> for String {
    fn from(shard: ShardIndex) -> Self {
        shard.to_string()
    }
}

impl fmt::Display for ShardIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl ShardIndex {
    /// Matches are dealt out in turn, each with its trial.
    fn jobs(self, test: &Playtest) -> Result<Vec<Job>, PlaytestError> {
        let mut jobs = test.jobs()?;
        jobs.retain(|job| (job.number() - test.matches.start()) % self.count + 1 == self.index);
        Ok(jobs)
    }
}

/// Why a shard could not be made, or shards could not be merged.
#[derive(Debug, thiserror::Error)]
pub enum ShardError {
    /// The playtest could not begin.
    #[error(transparent)]
    Play(#[from] PlaytestError),
    /// Only a whole shard can be merged.
    #[error("shard {0} was stopped before its end, so no file is written")]
    Stopped(ShardIndex),
    /// The system refused to write it. An earlier file of that name is as it was.
    #[error("{} cannot be written: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    /// The system refused to read it.
    #[error("the shard {} cannot be read: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// It is something else, or damaged.
    #[error("{} is not a shard as `playtest --shard` writes it: {}", .0.display(), plain_text(.1, 200))]
    NotAShard(PathBuf, String),
    /// It belongs to another playtest.
    #[error("{} is of another playtest than {than}: {}", .file.display(), plain_text(.difference, 300))]
    Differs {
        /// The shard.
        file: PathBuf,
        /// Another shard, or what this machine would play.
        than: String,
        /// The first thing that differs.
        difference: String,
    },
    /// Two files hold the same share.
    #[error("{} and {} are both shard {}", .0.display(), .1.display(), .2)]
    Twice(PathBuf, PathBuf, ShardIndex),
    /// Some shares were not given.
    #[error("the playtest is not whole: it lacks {0}")]
    Missing(String),
}

/// The first line of the file, in JSON. What the jobs gave follows in postcard, which keeps every
/// number exactly.
#[derive(Debug, Serialize, Deserialize)]
struct Heading {
    shard: ShardIndex,
    /// The caller's way to make the same playtest again.
    recipe: serde_json::Value,
    /// All that the results depend on, under the names that an error uses.
    facts: BTreeMap<String, String>,
    spent: Duration,
    checksum: Digest,
}

fn facts(test: &Playtest) -> BTreeMap<String, String> {
    let checksum = |digest: Digest| serde_json::json!(digest).to_string();
    let (plan, game) = (&test.plan, &test.registry);
    let rules = Digest::EMPTY.and(serde_json::json!(plan.rules).to_string());
    let facts = [
        ("Muster's version", env!("CARGO_PKG_VERSION").into()),
        ("game", format!("{} {}", game.name(), game.version())),
        ("map", plan.map.name().into()),
        ("map's checksum", checksum(plan.map.digest())),
        ("game type", plan.rules.title.clone()),
        ("rules' checksum", checksum(rules)),
        ("number of bots", plan.bots.to_string()),
        ("number of seats", plan.limits.players.to_string()),
        ("range of matches", format!("{:?}", test.matches)),
        ("seed", test.seed.to_string()),
        ("tick rate", test.tick_rate.per_second().to_string()),
        ("cut-off", test.cut_off.to_string()),
    ];
    facts.map(|(name, value)| (name.to_owned(), value)).into()
}

/// Plays one share of `test` and saves it, whole or not at all. Returns how many matches it has.
/// `recipe` comes back from [`Shards::recipe`].
pub fn play_shard(
    test: &Playtest,
    shard: ShardIndex,
    recipe: &impl Serialize,
    file: &Path,
    log: Option<&mut dyn FnMut(&LogLine)>,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<usize, ShardError> {
    let (began, jobs, mut played) = (Instant::now(), shard.jobs(test)?, Vec::new());
    test.play_jobs(&jobs, log, &mut |it| played.push(it), progress)?;
    if played.len() < jobs.len() {
        return Err(ShardError::Stopped(shard));
    }
    let write = || {
        let body = postcard::to_stdvec(&played).map_err(io::Error::other)?;
        let mut bytes = serde_json::to_vec(&Heading {
            shard,
            recipe: serde_json::to_value(recipe)?,
            facts: facts(test),
            spent: began.elapsed(),
            checksum: Digest::EMPTY.and(&body),
        })?;
        bytes.push(b'\n');
        bytes.extend(body);
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(io::Error::other("it is over 1 GiB: use more shards"));
        }
        muster_files::replace(file, &bytes)
    };
    write().map_err(|cause| ShardError::Write(file.into(), cause))?;
    Ok(jobs.iter().filter(|job| job.is_match()).count())
}

/// The files of every share of one playtest, of which only the headings have been read.
#[derive(Debug)]
pub struct Shards {
    first: Source,
    others: Vec<Source>,
}

#[derive(Debug)]
struct Source {
    file: PathBuf,
    heading: Heading,
}

impl Source {
    fn open(file: &Path) -> Result<(Self, BufReader<File>), ShardError> {
        let unreadable = |cause| ShardError::Read(file.into(), cause);
        let mut reader = BufReader::new(File::open(file).map_err(unreadable)?);
        let mut line = Vec::new();
        let mut bounded = reader.by_ref().take(MAX_HEADING_BYTES);
        bounded.read_until(b'\n', &mut line).map_err(unreadable)?;
        let heading = serde_json::from_slice(&line)
            .map_err(|error| ShardError::NotAShard(file.into(), error.to_string()))?;
        let file = file.into();
        Ok((Self { file, heading }, reader))
    }

    fn refuse_unless(
        &self,
        facts: &BTreeMap<String, String>,
        than: &str,
    ) -> Result<(), ShardError> {
        let own = |name| self.heading.facts.get(name).map_or("unknown", |it| it);
        match facts.iter().find(|(name, value)| own(*name) != *value) {
            None => Ok(()),
            Some((name, value)) => Err(self.differs(than, name, own(name), value)),
        }
    }

    fn differs(&self, than: &str, name: &str, own: &str, other: &str) -> ShardError {
        ShardError::Differs {
            file: self.file.clone(),
            than: than.into(),
            difference: format!("its {name} is {own}, not {other}"),
        }
    }

    fn damaged(&self, cause: &str) -> ShardError {
        ShardError::NotAShard(self.file.clone(), cause.into())
    }

    fn played(&self, test: &Playtest) -> Result<Vec<Played>, ShardError> {
        let mut body = Vec::new();
        let mut reader = Self::open(&self.file)?.1.take(MAX_FILE_BYTES);
        let read = reader.read_to_end(&mut body);
        read.map_err(|cause| ShardError::Read(self.file.clone(), cause))?;
        if Digest::EMPTY.and(&body) != self.heading.checksum {
            return Err(self.damaged("it was cut short or changed"));
        }
        let played: Vec<Played> =
            postcard::from_bytes(&body).map_err(|_| self.damaged("another build wrote it"))?;
        let held: BTreeSet<_> = played.iter().map(|it| it.job).collect();
        match held == self.heading.shard.jobs(test)?.into_iter().collect() {
            true => Ok(played),
            false => Err(self.damaged("it does not hold the matches of its share")),
        }
    }
}

impl Shards {
    /// Refuses shards of different playtests, one that is given twice, and a set that lacks any.
    pub fn open(files: &[PathBuf]) -> Result<Self, ShardError> {
        let mut sources = files.iter().map(|file| Ok(Source::open(file)?.0));
        let none = || Err(ShardError::Missing("every shard".into()));
        let first = sources.next().unwrap_or_else(none)?;
        let others = sources.collect::<Result<Vec<_>, _>>()?;
        let (than, count) = (first.file.display().to_string(), first.heading.shard.count);
        let mut given = BTreeMap::from([(first.heading.shard.index, &first.file)]);
        for other in &others {
            let shard = other.heading.shard;
            other.refuse_unless(&first.heading.facts, &than)?;
            if shard.count != count {
                let [own, count] = [shard.count, count].map(|it| it.to_string());
                return Err(other.differs(&than, "number of shards", &own, &count));
            }
            if let Some(twin) = given.insert(shard.index, &other.file) {
                return Err(ShardError::Twice(twin.clone(), other.file.clone(), shard));
            }
        }
        let missing = (1..=count).filter(|index| !given.contains_key(index));
        let mut missing: Vec<_> = missing.map(|it| format!("shard {it}/{count}")).collect();
        if missing.len() > MAX_NAMED {
            let rest = missing.split_off(MAX_NAMED).len();
            missing.push(format!("{rest} more"));
        }
        match missing.is_empty() {
            true => Ok(Self { first, others }),
            false => Err(ShardError::Missing(list(missing))),
        }
    }

    /// What [`play_shard`] was given.
    pub fn recipe<T: serde::de::DeserializeOwned>(&self) -> Result<T, ShardError> {
        let recipe = T::deserialize(&self.first.heading.recipe);
        recipe.map_err(|error| self.first.damaged(&error.to_string()))
    }

    /// The report that `test` would have given. Its `wall_seconds` is that of all shards together.
    pub fn merge(self, test: Playtest) -> Result<Report, ShardError> {
        let here = "the one that this game and its data give";
        self.first.refuse_unless(&facts(&test), here)?;
        let mut batch = Batch::new(test.clone());
        for source in [self.first].into_iter().chain(self.others) {
            for played in source.played(&test)? {
                batch.add(played);
            }
            batch.spent = batch.spent.saturating_add(source.heading.spent);
        }
        Ok(batch.report())
    }
}
