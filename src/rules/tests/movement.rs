//! Moving: the manoeuvres, marching, terrain and flight.
