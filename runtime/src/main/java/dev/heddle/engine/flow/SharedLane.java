package dev.heddle.engine.flow;

import java.util.ArrayList;
import java.util.List;

/** One lane of a {@link LinkGroup}, with the flows on it. Rates are those of each single link. */
final class SharedLane {
    private static final double ROUNDING = 1e-9;

    final LinkGroup links;
    final List<Flow.Use> uses = new ArrayList<>();

    /** The most that any flow may have here; infinite if the lane holds none back. */
    double level = Double.POSITIVE_INFINITY;

    double load;

    /** While the load stays between these, the levels of the link are right. */
    double leastLoad = Double.NEGATIVE_INFINITY;

    double mostLoad;

    /** The load times the time, less this, is what the lane has carried. */
    private double notCarried;

    SharedLane(LinkGroup links) {
        this.links = links;
    }

    /** The same flows, level and past on other links. */
    void copyFrom(SharedLane other) {
        level = other.level;
        load = other.load;
        notCarried = other.notCarried;
        other.uses.forEach(use -> add(use.flow, use.part));
    }

    /** Returns whether the link must be divided anew. */
    boolean changeLoad(double by, double now) {
        load += by;
        notCarried += by * now;
        return load < leastLoad || load > mostLoad;
    }

    double carried(long now) {
        return load * (double) now - notCarried;
    }

    void add(Flow flow, double part) {
        Flow.Use use = new Flow.Use(flow, this, part);
        use.placeInLane = uses.size();
        uses.add(use);
        flow.uses.add(use);
    }

    void remove(Flow.Use use) {
        Flow.Use last = uses.remove(uses.size() - 1);
        if (last != use) {
            uses.set(use.placeInLane, last);
            last.placeInLane = use.placeInLane;
        }
    }

    /** What its flows would put on it if it held none back. */
    double findDemand() {
        double total = 0;
        for (int i = 0; i < uses.size(); i++) {
            Flow.Use use = uses.get(i);
            use.findDemand();
            total += use.demand * use.part;
        }
        return total;
    }

    /** Raises the level from an even division, by what the flows below it leave over, until they leave no more. */
    void setLevel(double demand, double allotted) {
        level = demand <= allotted * (1 + ROUNDING) ? Double.POSITIVE_INFINITY : 0;
        for (double before = -1; level > before && level < Double.POSITIVE_INFINITY; ) {
            double rest = allotted;
            double parts = 0;
            for (int i = 0; i < uses.size(); i++) {
                Flow.Use use = uses.get(i);
                if (use.demand <= level) {
                    rest -= use.demand * use.part;
                } else {
                    parts += use.part;
                }
            }
            before = level;
            level = parts > 0 ? Math.max(level, rest / parts) : level;
        }
    }
}
