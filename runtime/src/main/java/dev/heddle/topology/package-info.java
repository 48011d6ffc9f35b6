/** The network: switches, hosts and links, and how one is wired by hand. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.topology;

import org.jspecify.annotations.NullMarked;
