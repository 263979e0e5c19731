//! Battles played in the window, with real mouse and key input.
