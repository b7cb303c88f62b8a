namespace Populace
{
    public sealed unsafe partial class World
    {
        public View<Scenery> GetScenery()
        {
            RawArray scenery;
            return Lend(Native.populace_get_scenery(handle, &scenery), &scenery, at => *(Scenery*)at);
        }

        public MapGrid GetGrid()
        {
            var grid = MapGrid.Init();
            Native.populace_get_grid(handle, &grid).Check();
            return grid;
        }

        public View<Region> GetRegions()
        {
            RawArray regions;
            return Lend(Native.populace_get_regions(handle, &regions), &regions, at => *(Region*)at);
        }

        public View<Opening> GetHours(Place place, double from, double to)
        {
            RawArray hours;
            return Lend(Native.populace_get_hours(handle, place, from, to, &hours), &hours, at => *(Opening*)at);
        }

        public View<Person> GetPeopleNear(Point point, float radius)
        {
            RawArray people;
            return Lend(Native.populace_get_people_near(handle, point, radius, &people), &people, at => *(Person*)at);
        }

        public View<Person> GetPeopleAt(Place place)
        {
            RawArray people;
            return Lend(Native.populace_get_people_at(handle, place, &people), &people, at => *(Person*)at);
        }

        public View<Stroke> GetOverlay(OverlayDef def)
        {
            def.Size = (uint)sizeof(OverlayDef);
            RawArray strokes;
            return Lend(Native.populace_get_overlay(handle, &def, &strokes), &strokes, at => *(Stroke*)at);
        }
    }
}
