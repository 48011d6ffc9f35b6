/** The annealer of the rack layout paper, which searches symmetric regular graphs for short distances. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.topology.search;

import org.jspecify.annotations.NullMarked;
