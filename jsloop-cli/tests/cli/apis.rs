//! Tests of apis.
