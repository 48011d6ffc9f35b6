package dev.heddle.routing;

/** Sends each packet along one of some {@link MinimalPaths}. */
public final class MinimalPathRouting extends InterSwitchRouting {
    private final MinimalPaths paths;
    private final ChannelRange[] classes;

    public MinimalPathRouting(RoutingContext context, MinimalPaths paths, ChannelRange[] classes) {
        super(context);
        this.paths = paths;
        this.classes = classes.clone();
    }

    @Override
    public void routeTowards(int target, Hop hop) {
        hop.note(paths.offer(hop, target, hop.note(), classes));
    }

    @Override
    public int classes() {
        return classes.length;
    }

    @Override
    public boolean isDeadlockFreeByConstruction() {
        return classes.length == 1 || classes[0].last() < classes[1].first();
    }
}
