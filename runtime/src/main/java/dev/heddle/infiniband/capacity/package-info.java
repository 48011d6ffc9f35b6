/** The rules of InfiniBand fabrics: whether hardware, lanes and tables can keep what a model promises. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.infiniband.capacity;

import org.jspecify.annotations.NullMarked;
