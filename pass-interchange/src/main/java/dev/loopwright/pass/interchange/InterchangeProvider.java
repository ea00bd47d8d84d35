package dev.loopwright.pass.interchange;

import dev.loopwright.pass.NestPass;
import dev.loopwright.pass.Options;
import dev.loopwright.pass.PassApi;
import dev.loopwright.pass.PassProvider;
import dev.loopwright.pass.SchedulePass;

/** Names the pass and its options. */
final class InterchangeProvider implements PassProvider {

    @Override
    public String name() {
        return "interchange";
    }

    @Override
    public String version() {
        return PassApi.versionOf(InterchangeProvider.class);
    }

    @Override
    public String description() {
        return "Puts nested loops in their best legal order.";
    }

    @Override
    public int apiVersion() {
        return PassApi.VERSION;
    }

    @Override
    public NestPass create(Options options) {
        return (SchedulePass) Interchange::run;
    }
}
