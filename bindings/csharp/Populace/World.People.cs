using System;

namespace Populace
{
    // Reading people and places, their goods, and why people act as they do.
    public sealed unsafe partial class World
    {
        /// <summary>By key, or by name in any letter case.</summary>
        public bool TryFindPerson(string name, out Person person)
        {
            var found = default(Person);
            Status status = Native.populace_find_person(handle, Utf8(name), &found);
            person = found;
            return status.Unless(Status.NotFound);
        }

        public Person FindPerson(string name)
        {
            if (TryFindPerson(name, out Person person)) return person;
            throw new PopulaceException(Status.NotFound, $"FindPerson(\"{name}\")", Array.Empty<Diagnostic>());
        }

        public bool TryFindPlace(string key, out Place place)
        {
            var found = default(Place);
            Status status = Native.populace_find_place(handle, Utf8(key), &found);
            place = found;
            return status.Unless(Status.NotFound);
        }

        public Place FindPlace(string key)
        {
            if (TryFindPlace(key, out Place place)) return place;
            throw new PopulaceException(Status.NotFound, $"FindPlace(\"{key}\")", Array.Empty<Diagnostic>());
        }

        /// <summary>With the dead.</summary>
        public View<Person> GetPeople()
        {
            RawArray people;
            return Lend(Native.populace_get_people(handle, &people), &people, at => *(Person*)at);
        }

        public View<Place> GetPlaces()
        {
            RawArray places;
            return Lend(Native.populace_get_places(handle, &places), &places, at => *(Place*)at);
        }

        /// <summary>False for a person that has been removed, which an event may still name.</summary>
        public bool TryGetPerson(Person person, out PersonInfo info)
        {
            var found = PersonInfo.Init();
            Status status = Native.populace_get_person(handle, person, &found);
            info = found;
            return status.Unless(Status.NotFound);
        }

        public PersonInfo GetPerson(Person person)
        {
            var info = PersonInfo.Init();
            Native.populace_get_person(handle, person, &info).Check();
            return info;
        }

        public Point GetPosition(Person person) => GetPosition(person, out Text _);

        public Point GetPosition(Person person, out Text area)
        {
            Point position;
            Text name;
            Native.populace_get_position(handle, person, &position, &name).Check();
            area = name;
            return position;
        }

        /// <summary>One for each of Table.Needs.</summary>
        public View<Need> GetNeeds(Person person)
        {
            RawArray needs;
            return Lend(Native.populace_get_needs(handle, person, &needs), &needs, at => *(Need*)at);
        }

        public View<Influence> GetInfluences(Person person)
        {
            RawArray all;
            return Lend(Native.populace_get_influences(handle, person, &all), &all, at => *(Influence*)at);
        }

        /// <summary>Paused activities first and the present one last. Empty while they idle.</summary>
        public View<Frame> GetStack(Person person)
        {
            RawArray stack;
            return Lend(Native.populace_get_stack(handle, person, &stack), &stack, at => *(Frame*)at);
        }

        /// <summary>False for a place that has been removed, which an event may still name.</summary>
        public bool TryGetPlace(Place place, out PlaceInfo info)
        {
            var found = PlaceInfo.Init();
            Status status = Native.populace_get_place(handle, place, &found);
            info = found;
            return status.Unless(Status.NotFound);
        }

        public PlaceInfo GetPlace(Place place)
        {
            var info = PlaceInfo.Init();
            Native.populace_get_place(handle, place, &info).Check();
            return info;
        }

        public View<Slot> GetSlots(Place place)
        {
            RawArray slots;
            return Lend(Native.populace_get_slots(handle, place, &slots), &slots, at => *(Slot*)at);
        }

        /// <summary>Those who wait in line at the place for a slot, the head first.</summary>
        public View<Person> GetQueue(Place place)
        {
            RawArray people;
            return Lend(Native.populace_get_queue(handle, place, &people), &people, at => *(Person*)at);
        }

        /// <summary>False if there is no way. A null area means outdoors.</summary>
        public bool TryFindRoute(Point from, string fromArea, Point to, string toArea, out Route route)
        {
            var found = Route.Init();
            Status status = Native.populace_find_route(handle, from, Utf8(fromArea), to, AlsoUtf8(toArea), &found);
            route = found;
            return status.Unless(Status.NotFound);
        }

        /// <summary>The rest of their present walk. False if they are not walking.</summary>
        public bool TryGetWalk(Person person, out Route route)
        {
            var found = Route.Init();
            Status status = Native.populace_get_walk(handle, person, &found);
            route = found;
            return status.Unless(Status.NotFound);
        }

        public View<Person> GetExtras()
        {
            RawArray extras;
            return Lend(Native.populace_get_extras(handle, &extras), &extras, at => *(Person*)at);
        }

        public View<LightInfo> GetLights()
        {
            RawArray lights;
            return Lend(Native.populace_get_lights(handle, &lights), &lights, at => *(LightInfo*)at);
        }

        public View<LaneInfo> GetLanes()
        {
            RawArray lanes;
            return Lend(Native.populace_get_lanes(handle, &lanes), &lanes, at => *(LaneInfo*)at);
        }

        public View<DoorInfo> GetDoors()
        {
            RawArray doors;
            return Lend(Native.populace_get_doors(handle, &doors), &doors, at => *(DoorInfo*)at);
        }

        /// <summary>One for each activity, then one for idling.</summary>
        public View<Tally> GetTallies()
        {
            RawArray tallies;
            return Lend(Native.populace_get_tallies(handle, &tallies), &tallies, at => *(Tally*)at);
        }

        /// <summary>One count for each of Table.Items.</summary>
        public View<int> GetItems(Holder holder)
        {
            RawArray items;
            return Lend(Native.populace_get_items(handle, holder, &items), &items, at => *(int*)at);
        }

        /// <summary>Returns the change that was made: as many as they have, or have room for.</summary>
        public int ChangeItems(Holder holder, int item, int change)
        {
            int changed;
            Native.populace_change_items(handle, holder, item, change, &changed).Check();
            return changed;
        }

        public View<Account> GetAccounts()
        {
            RawArray accounts;
            return Lend(Native.populace_get_accounts(handle, &accounts), &accounts, at => *(Account*)at);
        }

        public Var GetVar(Holder holder, string name)
        {
            var value = Var.Init();
            Native.populace_get_var(handle, holder, Utf8(name), &value).Check();
            return value;
        }

        public void SetVar(Holder holder, string name, double number) =>
            Native.populace_set_var(handle, holder, Utf8(name), number, null).Check();

        public void SetVar(Holder holder, string name, string word) =>
            Native.populace_set_var(handle, holder, Utf8(name), 0, AlsoUtf8(word)).Check();

        /// <summary>Decisions are recorded only for people who are watched.</summary>
        public void Watch(Person person, bool watched = true) =>
            Native.populace_watch(handle, person, Byte(watched)).Check();

        public Explanation Explain(Person person, uint frame = 0)
        {
            var explanation = Explanation.Init();
            Native.populace_explain(handle, person, frame, &explanation).Check();
            return explanation;
        }

        /// <summary>What they could start now, with their chooser's scores.</summary>
        public Explanation GetOptions(Person person)
        {
            var options = Explanation.Init();
            Native.populace_get_options(handle, person, &options).Check();
            return options;
        }
    }
}
