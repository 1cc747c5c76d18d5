//! DataLoader: all the keys that are asked for in one drain go out in one request.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, ensure};
use jsloop::prelude::*;

#[derive(Clone, Debug, PartialEq)]
struct User(u32);

#[derive(Default)]
struct Loader {
    waiting: RefCell<Vec<(u32, Resolver<User>)>>,
    requests: RefCell<Vec<Vec<u32>>>,
}

impl Loader {
    fn load(self: &Rc<Self>, id: u32) -> Promise<User> {
        let (user, resolver) = Promise::with_resolvers();
        let mut waiting = self.waiting.borrow_mut();
        if waiting.is_empty() {
            // A tick that a microtask queues waits for all the other microtasks.
            let loader = Rc::clone(self);
            queue_microtask(|| next_tick(|| loader.flush()));
        }
        waiting.push((id, resolver));
        user
    }

    #[jsloop::async_fn]
    async fn flush(self: Rc<Self>) {
        let (ids, resolvers): (Vec<_>, Vec<_>) = self.waiting.take().into_iter().unzip();
        self.requests.borrow_mut().push(ids.clone());
        match query(ids).await.context("cannot load users").or_throw() {
            Ok(users) => resolvers.iter().zip(users).for_each(|(it, user)| it.resolve(user)),
            Err(error) => resolvers.iter().for_each(|it| it.reject(error.clone())),
        }
    }
}

async fn query(ids: Vec<u32>) -> anyhow::Result<Vec<User>> {
    sleep(10).await.map_err(Error::into_std)?;
    ensure!(!ids.contains(&0), "there is no user 0");
    Ok(ids.into_iter().map(User).collect())
}

#[jsloop::async_fn]
async fn friend_of(loader: Rc<Loader>, id: u32) -> Result<User, Error> {
    let User(id) = loader.load(id).await?;
    loader.load(id * 10).await
}

#[jsloop::test]
async fn each_level_of_a_query_is_one_request() -> Result<(), Error> {
    let loader = Rc::new(Loader::default());
    let friends = Promise::all([1, 2, 3].map(|id| friend_of(Rc::clone(&loader), id))).await?;
    assert_eq!(friends, [User(10), User(20), User(30)]);
    assert_eq!(loader.requests.take(), [[1, 2, 3], [10, 20, 30]]);
    Ok(())
}

#[jsloop::test]
async fn a_failed_request_fails_its_whole_batch() -> anyhow::Result<()> {
    let loader = Rc::new(Loader::default());
    let both = Promise::all_settled([loader.load(1), loader.load(0)]);
    let [Err(_), Err(error)] = &both.await.map_err(Error::into_std)?[..] else { panic!() };
    let error = anyhow::Error::from(error.clone().into_std());
    assert_eq!(format!("{error:#}"), "cannot load users: there is no user 0");
    Ok(())
}
