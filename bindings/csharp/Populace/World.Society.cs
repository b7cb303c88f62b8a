namespace Populace
{
    public sealed unsafe partial class World
    {
        /// <summary>False in a world that has no society.</summary>
        public bool TryGetLife(Person person, out Life life)
        {
            var found = Life.Init();
            Status status = Native.populace_get_life(handle, person, &found);
            life = found;
            return status.Unless(Status.NotFound);
        }

        /// <summary>
        /// For someone in no household of <c>[households]</c>, the members are those who share their home.
        /// </summary>
        public Household GetHousehold(Person person)
        {
            var household = Household.Init();
            Native.populace_get_household(handle, person, &household).Check();
            return household;
        }

        /// <summary>Where someone is likely to be at a game time, which must not be in the past.</summary>
        public Forecast GetForecast(Person person, double time)
        {
            var forecast = Forecast.Init();
            Native.populace_get_forecast(handle, person, time, &forecast).Check();
            return forecast;
        }

        /// <summary>Who someone is, how they feel, whom they know and how their day is going.</summary>
        public Profile GetProfile(Person person)
        {
            var profile = Profile.Init();
            Native.populace_get_profile(handle, person, &profile).Check();
            return profile;
        }

        /// <summary>False for someone who knows every place.</summary>
        public bool TryGetMemory(Person person, out PlaceMemory memory)
        {
            var found = PlaceMemory.Init();
            Status status = Native.populace_get_memory(handle, person, &found);
            memory = found;
            return status.Unless(Status.NotFound);
        }

        public void SetOpinion(Person person, Person other, double opinion) =>
            Native.populace_set_opinion(handle, person, other, opinion).Check();

        public void SetSpouse(Person person, Person spouse) =>
            Native.populace_set_spouse(handle, person, spouse).Check();

        public void SetNews(Person person, string stimulus, Person culprit, bool known = true) =>
            Native.populace_set_news(handle, person, Utf8(stimulus), culprit, Byte(known)).Check();

        public void SetMemory(Person person, Place place, bool known = true) =>
            Native.populace_set_memory(handle, person, place, Byte(known)).Check();

        /// <summary>Empty in a world where no faction has <c>each</c>.</summary>
        public View<Village> GetVillages()
        {
            RawArray villages;
            return Lend(Native.populace_get_villages(handle, &villages), &villages, at => *(Village*)at);
        }

        /// <summary>What the villages to which two places belong think of each other, from -100 to 100.</summary>
        public double GetRelation(Place one, Place other)
        {
            double standing;
            Native.populace_get_relation(handle, one, other, &standing).Check();
            return standing;
        }

        /// <summary>
        /// Offers `paid` of `payment` for `count` of `item`. False unless the other accepts, and `asked` is then their
        /// counter-offer, or 0.
        /// </summary>
        public bool TryMakeOffer(Person person, Person other, int item, int count, int payment, int paid, out int asked)
        {
            int answer = 0;
            Status status = Native.populace_make_offer(handle, person, other, item, count, payment, paid, &answer);
            asked = answer;
            return status.Unless(Status.Refused);
        }

        /// <summary>The ground within `radius` metres along x and y that has at least that much wear.</summary>
        public View<WornCell> GetPaths(Point middle, float radius, float least = 0)
        {
            RawArray cells;
            Status status = Native.populace_get_paths(handle, middle, radius, least, &cells);
            return Lend(status, &cells, at => *(WornCell*)at);
        }
    }
}
