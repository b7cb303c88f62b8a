namespace Populace
{
    public sealed unsafe partial class World
    {
        /// <summary>The recent failures of someone who is watched, the latest first.</summary>
        public View<Failure> GetFailures(Person person)
        {
            RawArray failures;
            return Lend(Native.populace_get_failures(handle, person, &failures), &failures, at => *(Failure*)at);
        }

        /// <summary>Which of their day plans fits, and what is wrong with the others.</summary>
        public View<DayPlanInfo> ExplainDayPlans(Person person)
        {
            RawArray plans;
            return Lend(Native.populace_explain_day_plans(handle, person, &plans), &plans, at => *(DayPlanInfo*)at);
        }

        /// <summary>Which call on them has won, and what lost to it.</summary>
        public View<CallInfo> ExplainCalls(Person person)
        {
            RawArray calls;
            return Lend(Native.populace_explain_calls(handle, person, &calls), &calls, at => *(CallInfo*)at);
        }

        /// <summary>Why the rule of that name, or with null each rule of the holder, did or did not fire.</summary>
        public View<RuleInfo> ExplainRules(string rule = null, Holder holder = default(Holder))
        {
            RawArray rules;
            return Lend(Native.populace_explain_rules(handle, Utf8(rule), holder, &rules), &rules,
                at => *(RuleInfo*)at);
        }
    }
}
