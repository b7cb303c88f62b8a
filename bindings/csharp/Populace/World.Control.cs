using System;
using System.Runtime.CompilerServices;

namespace Populace
{
    /// <summary>A <see cref="PersonDef"/> with strings.</summary>
    public struct PersonSpec
    {
        public string Entry, Name;
        public Place Home, Work;
        public bool Homeless, Jobless;
    }

    /// <summary>A <see cref="PlaceDef"/> with strings.</summary>
    public struct PlaceSpec
    {
        public string Key, Kind, Name, Area;
        public Point Position;
        public uint? Slots;
    }

    /// <summary>A <see cref="LaneDef"/> with strings.</summary>
    public struct LaneSpec
    {
        public string Key, Area;
        public Point[] Points;
        public float Width, Length;
    }

    /// <summary>A <see cref="DoorDef"/> with strings.</summary>
    public struct DoorSpec
    {
        public string Key, From, To;
        public Point Position, OtherSide;
    }

    // Giving orders, and changing people and the map.
    public sealed unsafe partial class World
    {
        /// <summary>The definition needs no Size.</summary>
        public Order GiveOrder(OrderDef def)
        {
            Order order;
            def.Size = (uint)sizeof(OrderDef);
            Native.populace_give_order(handle, &def, &order).Check();
            return order;
        }

        /// <summary>False if it has ended already.</summary>
        public bool ReleaseOrder(Order order) => Native.populace_release_order(handle, order).Unless(Status.NotFound);

        /// <summary>Moves the position of an order that has one. False if it has ended.</summary>
        public bool AimOrder(Order order, Point position, string area = null) =>
            Native.populace_aim_order(handle, order, position, Utf8(area)).Unless(Status.NotFound);

        /// <summary>Those of one person or, with none, of everyone.</summary>
        public View<OrderInfo> GetOrders(Person person = default(Person))
        {
            RawArray orders;
            return Lend(Native.populace_get_orders(handle, person, &orders), &orders, at => *(OrderInfo*)at);
        }

        public Person AddPerson(PersonSpec spec)
        {
            Person person;
            PersonDef def = Define(spec);
            Explain(Native.populace_add_person(handle, &def, &person));
            return person;
        }

        public void ChangePerson(Person person, PersonSpec spec)
        {
            PersonDef def = Define(spec);
            Explain(Native.populace_change_person(handle, person, &def));
        }

        public void RemovePerson(Person person) => Native.populace_remove_person(handle, person).Check();

        /// <summary>False if they are dead already.</summary>
        public bool Kill(Person person, string cause = null) =>
            Native.populace_kill(handle, person, Utf8(cause)).Unless(Status.Refused);

        /// <summary>False if they are alive.</summary>
        public bool Revive(Person person) => Native.populace_revive(handle, person).Unless(Status.Refused);

        public void SetNeed(Person person, int need, double level) =>
            Native.populace_set_need(handle, person, need, level).Check();

        /// <summary>A null area means outdoors.</summary>
        public void Teleport(Person person, Point position, string area = null) =>
            Native.populace_teleport(handle, person, position, Utf8(area)).Check();

        /// <summary>Keeps a number of your own. For a place, `slot` may be an index into GetSlots.</summary>
        public void SetValue(Holder holder, ulong value, int slot = -1) =>
            Native.populace_set_value(handle, holder, slot, value).Check();

        public ulong GetValue(Holder holder, int slot = -1)
        {
            ulong value;
            Native.populace_get_value(handle, holder, slot, &value).Check();
            return value;
        }

        /// <summary>Returns the id of each. A Put does all of its specs or none.</summary>
        public Place[] PutPlaces(params PlaceSpec[] specs)
        {
            var defs = (PlaceDef*)scratch.Clear().Take(specs.Length, sizeof(PlaceDef));
            for (int i = 0; i < specs.Length; ++i) defs[i] = Define(specs[i]);
            var places = new Place[specs.Length];
            fixed (Place* ids = places)
            {
                Explain(Native.populace_put_places(EndViews(), defs, (UIntPtr)specs.Length, ids));
            }
            return places;
        }

        public void PutLanes(params LaneSpec[] specs)
        {
            var defs = (LaneDef*)scratch.Clear().Take(specs.Length, sizeof(LaneDef));
            for (int i = 0; i < specs.Length; ++i) defs[i] = Define(specs[i]);
            Explain(Native.populace_put_lanes(EndViews(), defs, (UIntPtr)specs.Length));
        }

        public void PutDoors(params DoorSpec[] specs)
        {
            var defs = (DoorDef*)scratch.Clear().Take(specs.Length, sizeof(DoorDef));
            for (int i = 0; i < specs.Length; ++i) defs[i] = Define(specs[i]);
            Explain(Native.populace_put_doors(EndViews(), defs, (UIntPtr)specs.Length));
        }

        public void SetCells(bool blocked, params Point[] points)
        {
            fixed (Point* first = points)
            {
                Explain(Native.populace_set_cells(EndViews(), first, (UIntPtr)points.Length, Byte(blocked)));
            }
        }

        /// <summary>False if their cap is reached, or there is nowhere to come from.</summary>
        public bool TryCallExtra(string kind, Point point, out Person person)
        {
            Person called;
            Status status = Native.populace_call_extra(handle, Utf8(kind), point, &called);
            person = status == Status.Ok ? called : default(Person);
            return Granted(status);
        }

        public void RemovePlace(Place place) => Native.populace_remove_place(EndViews(), place).Check();
        public void RemoveLane(string key) => Native.populace_remove_lane(EndViews(), Utf8(key)).Check();
        public void RemoveDoor(string key) => Native.populace_remove_door(EndViews(), Utf8(key)).Check();
        public void LockDoor(string key, DoorLock state) => Native.populace_lock_door(handle, Utf8(key), state).Check();

        void Explain(Status status, [CallerMemberName] string call = null)
        {
            if (status == Status.Ok) return;
            var problem = new Message { Text = new Text(Native.populace_get_problem(handle)) };
            throw new PopulaceException(status, call, new[] { new Diagnostic(problem) });
        }

        bool Granted(Status status, [CallerMemberName] string call = null)
        {
            if (status != Status.Refused) Explain(status, call);
            return status == Status.Ok;
        }

        PersonDef Define(PersonSpec spec) => new PersonDef
        {
            Size = (uint)sizeof(PersonDef),
            Entry = scratch.Clear().Copy(spec.Entry),
            Name = scratch.Copy(spec.Name),
            Home = spec.Home,
            Work = spec.Work,
            Homeless = spec.Homeless,
            Jobless = spec.Jobless,
        };

        PlaceDef Define(PlaceSpec spec) => new PlaceDef
        {
            Size = (uint)sizeof(PlaceDef),
            Key = scratch.Copy(spec.Key),
            Kind = scratch.Copy(spec.Kind),
            Name = scratch.Copy(spec.Name),
            Area = scratch.Copy(spec.Area),
            Position = spec.Position,
            Slots = spec.Slots ?? 0,
            HasSlots = spec.Slots.HasValue,
        };

        LaneDef Define(LaneSpec spec) => new LaneDef
        {
            Size = (uint)sizeof(LaneDef),
            Key = scratch.Copy(spec.Key),
            Area = scratch.Copy(spec.Area),
            Points = Copy(spec.Points),
            PointCount = CountOf(spec.Points),
            Width = spec.Width,
            Length = spec.Length,
        };

        DoorDef Define(DoorSpec spec) => new DoorDef
        {
            Size = (uint)sizeof(DoorDef),
            Key = scratch.Copy(spec.Key),
            From = scratch.Copy(spec.From),
            To = scratch.Copy(spec.To),
            Position = spec.Position,
            OtherSide = spec.OtherSide,
        };
    }
}
