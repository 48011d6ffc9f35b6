/** The parts of the host side that both engines use: source queues and the gates of throttles. Internal: not part of the offered API. */
@NullMarked
package dev.heddle.engine.host;

import org.jspecify.annotations.NullMarked;
