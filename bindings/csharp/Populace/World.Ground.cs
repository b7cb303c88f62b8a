using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Populace
{
    /// <summary>A <see cref="TileDef"/> with strings and arrays. An array that is not needed may be null.</summary>
    public struct TileSpec
    {
        public string Key;
        public Point[] Vertices;
        public Polygon[] Polygons;
        public int[] Corners, Heights, Occluders;
        public float Clearance;
        public Point Low, High;
    }

    /// <summary>A <see cref="LinkDef"/> with strings.</summary>
    public struct LinkSpec
    {
        public string Key, Area, Terrain;
        public Point From, To;
        public bool OneWay;
    }

    /// <summary>An <see cref="AreaDef"/> with strings.</summary>
    public struct AreaSpec
    {
        public string Key;
        public float Z;
        public bool Open;
    }

    // Handing over a level: tiles, links, areas and lines of sight.
    public sealed unsafe partial class World
    {
        // The field keeps the delegate, and so its native entry point, from being collected.
        static readonly SightHook SightDelegate = OnSight;

        Func<Person, Point, Point, bool> sight;
        GCHandle sightContext;
        // An exception must not unwind through native frames, so it waits here until the step has returned.
        Exception thrownBySight;

        public void PutTiles(params TileSpec[] specs)
        {
            var defs = (TileDef*)scratch.Clear().Take(specs.Length, sizeof(TileDef));
            for (int i = 0; i < specs.Length; ++i) defs[i] = Define(specs[i]);
            Explain(Native.populace_put_tiles(EndViews(), defs, (UIntPtr)specs.Length));
        }

        public void PutLinks(params LinkSpec[] specs)
        {
            var defs = (LinkDef*)scratch.Clear().Take(specs.Length, sizeof(LinkDef));
            for (int i = 0; i < specs.Length; ++i) defs[i] = Define(specs[i]);
            Explain(Native.populace_put_links(EndViews(), defs, (UIntPtr)specs.Length));
        }

        public void PutAreas(params AreaSpec[] specs)
        {
            var defs = (AreaDef*)scratch.Clear().Take(specs.Length, sizeof(AreaDef));
            for (int i = 0; i < specs.Length; ++i) defs[i] = Define(specs[i]);
            Explain(Native.populace_put_areas(EndViews(), defs, (UIntPtr)specs.Length));
        }

        public void RemoveTile(string key) => Native.populace_remove_tile(EndViews(), Utf8(key)).Check();

        /// <summary>False while it has places, lanes, doors or polygons.</summary>
        public bool RemoveArea(string key) => Granted(Native.populace_remove_area(EndViews(), Utf8(key)));

        /// <summary>As the other overload, for a body of that radius.</summary>
        public bool TryFindRoute(Point from, string fromArea, Point to, string toArea, float radius, out Route route)
        {
            var def = new RouteDef
            {
                Size = (uint)sizeof(RouteDef),
                From = from,
                FromArea = scratch.Clear().Copy(fromArea),
                To = to,
                ToArea = scratch.Copy(toArea),
                Radius = radius,
            };
            var found = Route.Init();
            Status status = Native.populace_find_route_for(handle, &def, &found);
            route = found;
            return status.Unless(Status.NotFound);
        }

        public View<PolygonInfo> GetPolygons(Point low, Point high)
        {
            RawArray polygons;
            Status status = Native.populace_get_polygons(handle, low, high, &polygons);
            return Lend(status, &polygons, at => *(PolygonInfo*)at);
        }

        public View<Building> GetBuildings(Point low, Point high)
        {
            RawArray buildings;
            Status status = Native.populace_get_buildings(handle, low, high, &buildings);
            return Lend(status, &buildings, at => *(Building*)at);
        }

        /// <summary>False if the place has no building, or the building no such floor.</summary>
        public bool TryGetFloor(Place place, uint number, out Floor floor)
        {
            var found = Floor.Init();
            Status status = Native.populace_get_floor(handle, place, number, &found);
            floor = found;
            return status.Unless(Status.NotFound);
        }

        public View<Road> GetRoads()
        {
            RawArray roads;
            return Lend(Native.populace_get_roads(handle, &roads), &roads, at => *(Road*)at);
        }

        public View<Solid> GetSolids()
        {
            RawArray solids;
            return Lend(Native.populace_get_solids(handle, &solids), &solids, at => *(Solid*)at);
        }

        /// <summary>
        /// `isClear(person, eye, target)` answers lines of sight, and must not call the world. Null leaves them to the
        /// library. If it throws, the line counts as blocked, and Step throws the exception as it returns.
        /// </summary>
        public void SetSight(Func<Person, Point, Point, bool> isClear)
        {
            if (!sightContext.IsAllocated) sightContext = GCHandle.Alloc(this, GCHandleType.Weak);
            IntPtr hook = isClear == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(SightDelegate);
            Native.populace_set_sight(handle, hook, GCHandle.ToIntPtr(sightContext)).Check();
            sight = isClear;
        }

        [MonoPInvokeCallback(typeof(SightHook))]
        static byte OnSight(IntPtr context, Person person, Point* eye, Point* target)
        {
            if (!(GCHandle.FromIntPtr(context).Target is World world)) return 0;
            try
            {
                return Byte(world.sight(person, *eye, *target));
            }
            catch (Exception exception)
            {
                world.thrownBySight = world.thrownBySight ?? exception;
                return 0;
            }
        }

        void RethrowFromSight()
        {
            Exception thrown = thrownBySight;
            thrownBySight = null;
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
        }

        uint* Copy(int[] indices)
        {
            if (indices == null) return null;
            var copy = (IntPtr)scratch.Take(indices.Length, sizeof(int));
            Marshal.Copy(indices, 0, copy, indices.Length);
            return (uint*)copy;
        }

        Point* Copy(Point[] points)
        {
            var copy = (Point*)scratch.Take(points?.Length ?? 0, sizeof(Point));
            for (int i = 0; i < points?.Length; ++i) copy[i] = points[i];
            return copy;
        }

        static UIntPtr CountOf(Array items) => (UIntPtr)(items?.Length ?? 0);

        TileDef Define(TileSpec spec)
        {
            var polygons = (Polygon*)scratch.Take(spec.Polygons?.Length ?? 0, sizeof(Polygon));
            for (int i = 0; i < spec.Polygons?.Length; ++i) polygons[i] = spec.Polygons[i];
            return new TileDef
            {
                Size = (uint)sizeof(TileDef),
                Key = scratch.Copy(spec.Key),
                Vertices = Copy(spec.Vertices),
                VertexCount = CountOf(spec.Vertices),
                Polygons = polygons,
                PolygonCount = CountOf(spec.Polygons),
                Corners = Copy(spec.Corners),
                CornerCount = CountOf(spec.Corners),
                Heights = Copy(spec.Heights),
                HeightCount = CountOf(spec.Heights),
                Occluders = Copy(spec.Occluders),
                OccluderCount = CountOf(spec.Occluders),
                Clearance = spec.Clearance,
                Low = spec.Low,
                High = spec.High,
            };
        }

        LinkDef Define(LinkSpec spec) => new LinkDef
        {
            Size = (uint)sizeof(LinkDef),
            Key = scratch.Copy(spec.Key),
            Area = scratch.Copy(spec.Area),
            From = spec.From,
            To = spec.To,
            Terrain = scratch.Copy(spec.Terrain),
            OneWay = spec.OneWay,
        };

        AreaDef Define(AreaSpec spec) =>
            new AreaDef { Size = (uint)sizeof(AreaDef), Key = scratch.Copy(spec.Key), Z = spec.Z, Open = spec.Open };
    }
}
