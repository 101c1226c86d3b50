#![no_main]

use camrig_fuzz::assert_explains;
use camrig_portal::{CellGraph, View, Visibility};

// A graph that is accepted must bear being looked through, from each cell and from wherever the eye falls.
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let graph = match CellGraph::from_bytes(bytes) {
        Ok(graph) => graph,
        Err(error) => return assert_explains(error),
    };
    let mut seen = Visibility::new();
    for cell in graph.cells().take(8).map(Some).chain([None]) {
        for rotation in [[0.0, 0.0, 0.0, 1.0], [0.0, 0.8, 0.0, 0.6], [0.0, -0.8, 0.0, 0.6]] {
            seen.flood(&graph, &View::new([1.0, 1.5, 1.0], rotation, 100.0, 2.0).in_cell(cell));
            assert!(seen.cells().iter().all(|&cell| graph.name(cell).is_some()));
            seen.plan(&graph).for_each(drop);
        }
    }
});
