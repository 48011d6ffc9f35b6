/** InfiniBand's hardware: speeds, widths, MTUs, lanes and buffers. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.infiniband.link;

import org.jspecify.annotations.NullMarked;
