use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

#[derive(Clone, Debug)]
enum Step {
    Insert(Nanos),
    Reschedule(usize, Nanos),
    Remove(usize),
    /// Let time pass, then take at most this many due entries.
    Wait(Nanos, usize),
}

/// Mostly lengths on either side of a level's edge, up to the longest delay.
fn length() -> impl Strategy<Value = Nanos> {
    let longest = i32::MAX as u64;
    let edge = (0..6u32, 0..3u64).prop_map(|(level, side)| 64u64.pow(level) + side - 1);
    let ms = prop_oneof![4 => edge, 2 => 0..200u64, 1 => 0..=longest, 1 => Just(longest)];
    (ms, prop_oneof![Just(0), 0..MILLISECOND])
        .prop_map(|(ms, fraction)| ms * MILLISECOND + fraction)
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        5 => length().prop_map(Step::Insert),
        1 => (any::<usize>(), length()).prop_map(|(n, length)| Step::Reschedule(n, length)),
        1 => any::<usize>().prop_map(Step::Remove),
        2 => (length(), 0..8usize).prop_map(|(length, most)| Step::Wait(length, most)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_wheel_agrees_with_a_sorted_list(steps in prop::collection::vec(step(), 0..200)) {
        let mut wheel = Wheel::new();
        let mut list: Vec<(Nanos, WheelKey)> = Vec::new();
        let mut now = 0;
        for step in steps {
            match step {
                Step::Insert(length) => list.push((now + length, wheel.insert(now + length, ()))),
                Step::Reschedule(n, length) if !list.is_empty() => {
                    let (_, key) = list.remove(n % list.len());
                    wheel.reschedule(key, now + length);
                    list.push((now + length, key));
                }
                Step::Remove(n) if !list.is_empty() => wheel.remove(list.remove(n % list.len()).1),
                Step::Wait(length, most) => {
                    now += length;
                    for _ in 0..most {
                        let due = list.first().filter(|first| first.0 <= now).map(|first| first.1);
                        prop_assert_eq!(wheel.first_due(now), due);
                        if due.is_some() {
                            wheel.remove(list.remove(0).1);
                        }
                    }
                }
                _ => {}
            }
            // A stable sort leaves equals in the order that they were scheduled.
            list.sort_by_key(|&(expiry, _)| expiry);
            prop_assert!(wheel.earliest(now) <= list.first().map(|first| first.0));
            prop_assert_eq!(wheel.earliest(now).is_none(), list.is_empty());
        }
        // Sleeping from one `earliest` to the next meets each entry exactly on time.
        for (expiry, key) in list {
            while wheel.first_due(now).is_none() {
                prop_assert!(wheel.earliest(now).unwrap() > now);
                now = wheel.earliest(now).unwrap();
                prop_assert!(now <= expiry);
            }
            prop_assert_eq!(wheel.first_due(now), Some(key));
            wheel.remove(key);
        }
    }
}

#[test]
fn the_last_nanosecond_has_a_bucket() {
    let mut wheel = Wheel::new();
    let key = wheel.insert(Nanos::MAX, ());
    assert_eq!(wheel.first_due(Nanos::MAX - 1), None);
    assert_eq!(wheel.first_due(Nanos::MAX), Some(key));
}
