//! Tests that search for a bad schedule.
