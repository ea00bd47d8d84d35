/** Plans of recipes, what each recipe costs, and the code that it becomes. */
@NullMarked
package dev.loopwright.pass.vplan.plan;

import org.jspecify.annotations.NullMarked;
