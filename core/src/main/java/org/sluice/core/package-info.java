/** What every part of Sluice needs: input faults, seeds, threads, progress and safe files. */
@NullMarked
package org.sluice.core;

import org.jspecify.annotations.NullMarked;
