namespace Populace
{
    /// <summary>A <see cref="PlayerDef"/> with strings.</summary>
    public struct PlayerSpec
    {
        public Person Person;
        public string Entry, Name, Area;
        public Point? Position;
        public float Radius;
        public uint Interrupts;
    }

    // Players, what people say to them, and what they are thought of.
    public sealed unsafe partial class World
    {
        /// <summary>Makes a player, whom you move with ReportPoses.</summary>
        public Person AddPlayer(PlayerSpec spec = default(PlayerSpec))
        {
            var def = new PlayerDef
            {
                Size = (uint)sizeof(PlayerDef),
                Person = spec.Person,
                Entry = scratch.Clear().Copy(spec.Entry),
                Name = scratch.Copy(spec.Name),
                Area = scratch.Copy(spec.Area),
                Position = spec.Position ?? default(Point),
                HasPosition = spec.Position.HasValue,
                Radius = spec.Radius,
                Interrupts = spec.Interrupts,
            };
            Person person;
            Explain(Native.populace_add_player(handle, &def, &person));
            return person;
        }

        /// <summary>False if they are no player.</summary>
        public bool ReleasePlayer(Person person) =>
            Native.populace_release_player(handle, person).Unless(Status.NotFound);

        public View<Person> GetPlayers()
        {
            RawArray players;
            return Lend(Native.populace_get_players(handle, &players), &players, at => *(Person*)at);
        }

        /// <summary>False if it is refused. With no partner, it takes the nearest who fits.</summary>
        public bool TryPerformWith(Person person, string activity, Person partner = default(Person)) =>
            Granted(Native.populace_perform_with(handle, person, Utf8(activity), partner));

        /// <summary>False if no line of the topic fits. The line comes as an event.</summary>
        public bool TrySay(
            Person person, string topic, Person partner = default(Person), Person subject = default(Person))
        {
            var def = new SayDef
            {
                Size = (uint)sizeof(SayDef),
                Person = person,
                Topic = scratch.Clear().Copy(topic),
                Partner = partner,
                Subject = subject,
            };
            return Granted(Native.populace_say(handle, &def));
        }

        public View<Line> GetLines()
        {
            RawArray lines;
            return Lend(Native.populace_get_lines(handle, &lines), &lines, at => *(Line*)at);
        }

        public double GetStanding(Person person, string faction)
        {
            double standing;
            Explain(Native.populace_get_standing(handle, person, Utf8(faction), &standing));
            return standing;
        }

        public void ChangeStanding(Person person, string faction, double change) =>
            Explain(Native.populace_change_standing(handle, person, Utf8(faction), change));

        /// <summary>False if the item has no price.</summary>
        public bool TryGetPrice(Person person, Holder trader, int item, out Price price)
        {
            var found = Price.Init();
            Status status = Native.populace_get_price(handle, person, trader, item, &found);
            price = found;
            return status.Unless(Status.NotFound);
        }
    }
}
