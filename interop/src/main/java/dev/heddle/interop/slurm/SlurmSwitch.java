package dev.heddle.interop.slurm;

/**
 * A line of topology.conf.
 *
 * @param children a host list: of nodes if it is a leaf, and else of switches
 */
record SlurmSwitch(String name, boolean isLeaf, String children) {}
