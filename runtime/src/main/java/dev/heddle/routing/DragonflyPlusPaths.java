package dev.heddle.routing;

import dev.heddle.topology.generator.DragonflyPlus;

/** Paths between the leaves of a dragonfly+: up, at most one global link, and down. So one class of channels will do. */
record DragonflyPlusPaths(DragonflyPlus shape, RoutingContext context) implements MinimalPaths {
    @Override
    public int classes() {
        return 1;
    }

    @Override
    public int offer(Hop hop, int target, int course, ChannelRange[] classes) {
        int place = hop.switchId() % shape.groupSize();
        hop.offer(
                place < shape.leaves() ? firstPort(hop, target) : portOfSpine(hop, place - shape.leaves(), target),
                classes[0]);
        return 0;
    }

    @Override
    public int firstPort(Hop hop, int target) {
        int group = group(hop.switchId());
        return shape.hostsPerLeaf()
                + (group == group(target)
                        ? context.spread(hop, shape.spines())
                        : shape.globalLink(group, group(target), context.spread(hop, shape.linksBetweenGroups()))
                                / shape.globalLinks());
    }

    private int portOfSpine(Hop hop, int spine, int target) {
        int group = group(hop.switchId());
        if (group == group(target)) {
            return target % shape.groupSize();
        }
        int others = shape.groups() - 1;
        int firstLink = spine * shape.globalLinks();
        int first = Math.floorMod(shape.globalLink(group, group(target), 0) - firstLink, others);
        int cabled = Math.min(shape.globalLinks(), shape.linksBetweenGroups() * others - firstLink);
        return shape.leaves() + first + others * context.spread(hop, (cabled - first + others - 1) / others);
    }

    private int group(int switchId) {
        return switchId / shape.groupSize();
    }

    @Override
    public int links(int from, int to) {
        return from == to ? 0 : group(from) == group(to) ? 2 : 3;
    }

    @Override
    public int drawSwitch(Hop hop) {
        int leaf = hop.draw(shape.groups() * shape.leaves());
        return leaf / shape.leaves() * shape.groupSize() + leaf % shape.leaves();
    }
}
