package org.sluice.cascade.chain;

import java.util.List;
import java.util.SplittableRandom;
import org.sluice.cascade.filter.Examples;
import org.sluice.cascade.filter.Filter;
import org.sluice.cascade.filter.FilterNetwork;
import org.sluice.core.learn.FitContext;
import org.sluice.core.learn.Learner;

/** Trains the members of a stage, and joins them into one filter. */
interface MemberLearner<F extends Filter> {
    F learn(Examples examples, Bins bins, SplittableRandom random);

    /** The filter whose output is the mean of the members' outputs. */
    Filter mean(List<F> members);

    /** Grown and boosted networks. */
    record Boosted(Growth growth) implements MemberLearner<FilterNetwork> {
        @Override
        public FilterNetwork learn(Examples examples, Bins bins, SplittableRandom random) {
            return growth.grow(examples, bins, random);
        }

        @Override
        public Filter mean(List<FilterNetwork> members) {
            return FilterNetwork.mean(members);
        }
    }

    /** Any other learner, on two classes. */
    record Borrowed(Learner learner, FitContext context) implements MemberLearner<ModelFilter> {
        @Override
        public ModelFilter learn(Examples examples, Bins bins, SplittableRandom random) {
            return new ModelFilter(List.of(learner.fit(examples.dataset(), context.withSeed(random.nextLong()))));
        }

        @Override
        public Filter mean(List<ModelFilter> members) {
            return new ModelFilter(
                    members.stream().flatMap(member -> member.models().stream()).toList());
        }
    }
}
