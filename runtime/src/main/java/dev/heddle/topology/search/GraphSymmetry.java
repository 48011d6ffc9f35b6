package dev.heddle.topology.search;

/**
 * The size of a regular graph that a rotation of its groups maps to itself. Switch v is slot {@code v % slots} of group
 * {@code v / slots}.
 *
 * @param localOrbits the least number of links within each group
 */
public record GraphSymmetry(int switches, int degree, int groups, int localOrbits) {
    public int slots() {
        return switches / groups;
    }

    /** Of one group. */
    int ports() {
        return slots() * degree;
    }
}
