//! Cell-and-portal visibility and draw order for camrig.
