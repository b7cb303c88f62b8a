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

        /// <summary>Why the rule of that name, or with null each rule of the holder, did or did not fire.</summary>
        public View<RuleInfo> ExplainRules(string rule = null, Holder holder = default(Holder))
        {
            RawArray rules;
            return Lend(Native.populace_explain_rules(handle, Utf8(rule), holder, &rules), &rules,
                at => *(RuleInfo*)at);
        }
    }
}
