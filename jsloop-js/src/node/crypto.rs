//! The computations behind `js/crypto.js`, and how long each takes Node.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rquickjs::function::{Func, Opt};
use rquickjs::{Ctx, Exception, Function, Object, Result, TypedArray};
use sha2::Digest;

use super::pool;
use crate::engine::{block, state};
use crate::inspect::raw::bytes;

/// What scrypt takes for each unit of `N * r * p`.
const SCRYPT_BLOCK: Duration = Duration::from_nanos(400);
/// What making or hashing a byte takes.
const BYTE: Duration = Duration::from_nanos(1);
/// No request on the pool is quicker than this.
const LEAST: Duration = Duration::from_micros(20);

type Bytes<'js> = TypedArray<'js, u8>;

struct Hash {
    name: &'static str,
    /// The length of a digest, in bytes.
    length: usize,
    /// What one round of PBKDF2 takes Node, in nanoseconds.
    round: u64,
    digest: fn(&[u8]) -> Vec<u8>,
    pbkdf2: fn(&[u8], &[u8], u32, &mut [u8]),
}

macro_rules! hashes {
    ($($name:literal $type:ty, $length:literal, $round:literal;)*) => {
        [$(Hash {
            name: $name,
            length: $length,
            round: $round,
            digest: |data| <$type>::digest(data).to_vec(),
            pbkdf2: pbkdf2::pbkdf2_hmac::<$type>,
        }),*]
    };
}

static HASHES: [Hash; 6] = hashes! {
    "md5" md5::Md5, 16, 210;
    "sha1" sha1::Sha1, 20, 130;
    "sha224" sha2::Sha224, 28, 155;
    "sha256" sha2::Sha256, 32, 155;
    "sha384" sha2::Sha384, 48, 365;
    "sha512" sha2::Sha512, 64, 365;
};

/// A key to derive from a password.
#[derive(PartialEq)]
struct Derivation {
    password: Vec<u8>,
    salt: Vec<u8>,
    length: usize,
    method: Method,
}

#[derive(PartialEq)]
enum Method {
    Pbkdf2 { hash: usize, rounds: u32 },
    Scrypt { log_n: u8, r: u32, p: u32 },
}

/// The last key that was derived. A demonstration of the pool asks for the same one again and again,
/// and on the virtual clock nobody gains by waiting for it each time.
#[derive(Default)]
struct Last(Arc<Mutex<Option<Derived>>>);

type Derived = (Derivation, Vec<u8>);

impl Derivation {
    fn time(&self) -> Duration {
        LEAST
            + match self.method {
                Method::Pbkdf2 { hash, rounds } => {
                    let blocks = self.length.div_ceil(HASHES[hash].length) as u32;
                    Duration::from_nanos(HASHES[hash].round * u64::from(rounds)) * blocks
                }
                Method::Scrypt { log_n, r, p } => SCRYPT_BLOCK * (1 << log_n) * r * p,
            }
    }

    fn key(&self) -> Vec<u8> {
        let (Self { password, salt, .. }, mut key) = (self, vec![0; self.length]);
        match self.method {
            Method::Pbkdf2 { hash, rounds } => {
                (HASHES[hash].pbkdf2)(password, salt, rounds, &mut key)
            }
            Method::Scrypt { log_n, r, p } => {
                // The script has checked the parameters, and an empty key needs no work.
                let params = scrypt::Params::new(log_n, r, p);
                let _ = params.map(|params| scrypt::scrypt(password, salt, &params, &mut key));
            }
        }
        key
    }

    /// With `done`, the work goes to the pool. Without, it blocks the loop and gives the key.
    fn run<'js>(self, ctx: Ctx<'js>, done: Opt<Function<'js>>) -> Result<Option<Bytes<'js>>> {
        let state = state(&ctx);
        let is_virtual = state.options.clock == jsloop::Clock::Virtual;
        let last = is_virtual.then(|| state.part::<Last>().0.clone());
        let label = match self.method {
            Method::Pbkdf2 { .. } => "crypto.pbkdf2",
            Method::Scrypt { .. } => "crypto.scrypt",
        };
        let time = self.time();
        let compute = move || {
            let Some(last) = last else { return self.key() };
            let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
            let key = last.take().filter(|it| it.0 == self).map_or_else(|| self.key(), |it| it.1);
            last.insert((self, key)).1.clone()
        };
        if let Some(done) = done.0 {
            return pool::compute(&ctx, label, time, compute, done).map(|()| None);
        }
        // On the real clock, computing takes its own time.
        if is_virtual {
            block(&ctx, time)?;
        }
        TypedArray::new_copy(ctx, compute()).map(Some)
    }
}

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    host.set("hashes", HASHES.iter().map(|hash| hash.name).collect::<Vec<_>>())?;
    host.set("digest", Func::from(digest))?;
    host.set("randomBytes", Func::from(random_bytes))?;
    let derive = |ctx: Ctx<'js>, password: Bytes, salt: Bytes, length, numbers: Vec<u32>, done| {
        let method = match numbers[..] {
            [hash, rounds] => Method::Pbkdf2 { hash: hash as usize, rounds },
            [n, r, p] => Method::Scrypt { log_n: n.ilog2() as u8, r, p },
            _ => return Err(Exception::throw_internal(&ctx, "no such way to derive a key")),
        };
        let (password, salt) = (bytes(&password), bytes(&salt));
        Derivation { password, salt, length, method }.run(ctx, done)
    };
    host.set("deriveKey", Func::from(derive))
}

fn digest<'js>(ctx: Ctx<'js>, hash: usize, data: Bytes<'js>) -> Result<Bytes<'js>> {
    state(&ctx).meter.charge(Duration::from_micros(1) + BYTE * data.len() as u32);
    TypedArray::new_copy(ctx, (HASHES[hash].digest)(&bytes(&data)))
}

/// In the sandbox the bytes come from the run's seed, so that the run can be repeated.
fn random_bytes<'js>(
    ctx: Ctx<'js>,
    size: u32,
    done: Opt<Function<'js>>,
) -> Result<Option<Bytes<'js>>> {
    let state = state(&ctx);
    let mut bytes = vec![0; size as usize];
    if state.options.sandbox {
        state.random.borrow_mut().fill(&mut bytes);
    } else if let Err(cause) = state.system().fill_random(&mut bytes) {
        return Err(Exception::throw_message(&ctx, &format!("Cannot get random bytes: {cause}")));
    }
    let time = BYTE * size;
    let Some(done) = done.0 else {
        state.meter.charge(time);
        return TypedArray::new_copy(ctx, bytes).map(Some);
    };
    pool::compute(&ctx, "crypto.randomBytes", LEAST + time, || bytes, done).map(|()| None)
}
