//! What a failing or hanging test says.
