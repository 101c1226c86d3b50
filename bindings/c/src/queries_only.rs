use camrig::{Cache, ColliderId, Contact, Probe, Region, Sweep, Swept, Unavailable, World};
use camrig_mesh::MeshWorld;

/// A mesh world that does not list its solids. Only the recorder asks for those, so the web need not download that code.
pub(crate) struct QueriesOnly<'a>(pub &'a MeshWorld);

impl World for QueriesOnly<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        self.0.sweep(sweep)
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        self.0.nearest(probe)
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.0.occluders(sweep, found);
    }

    fn gather(&self, region: &Region, cache: &mut Cache) {
        self.0.gather(region, cache);
    }
}
