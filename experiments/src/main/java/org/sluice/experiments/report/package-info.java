/** The report: one page, and its tables and figures as files. */
@NullMarked
package org.sluice.experiments.report;

import org.jspecify.annotations.NullMarked;
