//! A ready world for camrig: triangle levels and moving shapes, with glTF and OBJ import.
