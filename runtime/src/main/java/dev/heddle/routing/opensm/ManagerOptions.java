package dev.heddle.routing.opensm;

import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;

/**
 * What OpenSM's engines go by, besides the cables.
 *
 * @param guid of each switch
 * @param roots the switches of {@code root_guid_file}, if there is such a file
 * @param computes whether an endpoint is one of ftree's compute nodes
 */
public record ManagerOptions(IntToLongFunction guid, Optional<Set<Integer>> roots, IntPredicate computes, int lmc) {}
