using System;
using System.Linq;
using static Populace.Tests.Worlds;

namespace Populace.Tests
{
    static class GroundTests
    {
        static TileSpec Square(string key, float x, float z) => new TileSpec
        {
            Key = key,
            Vertices = new[] { new Point(x, 0, z), new Point(x + 9, 0, z), new Point(x + 9, 3, z), new Point(x, 3, z) },
            Polygons = new[] { new Polygon { Corners = 4 } },
            Corners = new[] { 0, 1, 2, 3 },
        };

        public static void APlanGivesAPlaceAFloor()
        {
            using (World world = From(@"
                furniture.anvil = {}
                rooms.forge.furniture = 'anvil'
                plans.smithy = { size = [6, 5], rooms = 'forge' }
                places.smithy = { position = [0, 0], plan = 'smithy' }"))
            {
                Building building = world.GetBuildings(new Point(-9, -9), new Point(9, 9)).Single();
                Expect.Equal(6f, building.Ground.Width);
                Expect.True(world.TryGetFloor(building.Tenants[0].Place, 0, out Floor floor));
                Expect.Equal("anvil", floor.Furniture.Single().Name.ToString());
                Expect.True(!world.TryGetFloor(building.Tenants[0].Place, 1, out floor));
            }
        }

        public static void ALadderJoinsTwoTiles()
        {
            using (World world = From("solids.crate.bounds = [50, 50, 51, 51]"))
            {
                world.PutTiles(Square("yard", 0, 0), Square("roof", 10, 4));
                Point from = new Point(1, 1), to = new Point(15, 1, 4);
                Expect.True(!world.TryFindRoute(from, null, to, null, out Route route));
                world.PutLinks(new LinkSpec { Key = "ladder", From = new Point(8, 1), To = new Point(11, 1, 4) });
                Expect.True(world.TryFindRoute(from, null, to, null, 0.3f, out route));
                Expect.Near(16, route.Length);

                world.RemoveTile("roof");
                PolygonInfo roof = world.GetPolygons(to, to).Single();
                Expect.True(!roof.StreamedIn && roof.Corners.Count == 4);
                Expect.Equal("crate", world.GetSolids().Single().Key.ToString());

                world.PutAreas(new AreaSpec { Key = "loft", Z = 7 });
                Expect.Equal(1, world.GetIndex(Table.Areas, "loft"));
                Expect.True(world.RemoveArea("loft"));
            }
        }

        public static void TheGameAnswersSightAndItsExceptionComesOutOfStep()
        {
            using (World world = From(@"
                roles.any = {}
                people.ann.start = 'gate'
                activities.duck = { reacts.to = 'flash', lasts = '1s play' }
                places.gate.position = [0, 0]
                stimuli.flash = { sense = 'sight', range = 20 }"))
            {
                world.Step(1);
                world.SetSight((person, eye, target) =>
                {
                    if (eye.Z > 1) throw new InvalidOperationException("eye");
                    return true;
                });
                string message = null;
                try
                {
                    foreach (int x in new[] { -1, 1 }) world.RaiseStimulus("flash", new Point(x, 0));
                    world.Step(1);
                }
                catch (InvalidOperationException exception)
                {
                    message = exception.Message;
                }
                Expect.Equal("eye", message);
                world.SetSight(null);
                world.Step(1);
            }
        }
    }
}
