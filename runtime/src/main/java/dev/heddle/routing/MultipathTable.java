package dev.heddle.routing;

/** A routing that offers each switch a set of ports towards each other switch. Its routes can be followed without a packet. */
public interface MultipathTable {
    /** By switch, its local ports. Each leads one link nearer, and they are empty at the target. Do not change them. */
    short[][] portsTowards(int target);
}
