/** The papers' experiments. Each class is a protocol, a main class and an example to copy. */
@NullMarked
package org.sluice.experiments.papers;

import org.jspecify.annotations.NullMarked;
