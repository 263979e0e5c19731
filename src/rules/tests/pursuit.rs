//! What follows a break test: giving ground, following up and pursuing.
