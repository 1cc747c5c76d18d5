//! What the combinators give. When they give it is in the corpus.

use jsloop::prelude::*;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

#[test]
fn all_keeps_input_order_in_whatever_order_the_inputs_settle() {
    let orders = (0..9usize).prop_flat_map(|len| Just(Vec::from_iter(0..len)).prop_shuffle());
    let check = |order: Vec<usize>| {
        let (promises, resolvers): (Vec<_>, Vec<_>) =
            order.iter().map(|_| Promise::with_resolvers()).unzip();
        let values = jsloop::block_on(async {
            let all = Promise::all(promises);
            order.iter().for_each(|&index| resolvers[index].resolve(index));
            all.await
        });
        prop_assert_eq!(values.unwrap().unwrap(), Vec::from_iter(0..order.len()));
        Ok(())
    };
    TestRunner::deterministic().run(&orders, check).unwrap();
}

/// The results are Node 24's.
#[test]
fn an_executors_throw_rejects_unless_it_has_resolved_whatever_became_of_its_resolver() {
    let throw = || Err::<(), _>(Error::new("boom"));
    let mut kept = None;
    let results = jsloop::block_on(async {
        Promise::all_settled([
            Promise::new(|_dropped| throw()),
            Promise::new(|resolver| (kept = Some(resolver), throw()).1),
            Promise::new(|resolver| (resolver.resolve(1), throw()).1),
            Promise::new(|resolver| (resolver.adopt(Promise::resolve(2)), throw()).1),
        ])
        .await
    });
    let values: Vec<_> = results.unwrap().unwrap().into_iter().map(Result::ok).collect();
    assert_eq!(values, [None, None, Some(1), Some(2)]);
}
