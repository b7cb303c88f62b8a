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
    }
}
