using System;
using System.Linq;
using static Populace.Tests.Worlds;

namespace Populace.Tests
{
    static class ControlTests
    {
        public static void TheGameChoosesAndALateAnswerIsNoError()
        {
            string text = Well.Replace("maid = {}", "maid.chooser = 'host'") + @"
                activities.nap.lasts = '1h'
                activities.fly = { lasts = '1h', when = 'world.temperature > 900' }";
            using (World world = From(text))
            {
                RequestInfo asked = world.Await(RequestKind.AskChoice);
                int nap = world.GetIndex(Table.Activities, "nap");
                Expect.True(world.Extend(asked.Request, 1000));
                Expect.True(world.TryGetRequest(asked.Request, out RequestInfo now) && now.Expires > asked.Expires);
                Expect.Equal(Status.Refused, world.Choose(asked.Request, world.GetIndex(Table.Activities, "fly")));
                Expect.Equal(Status.Ok, world.Choose(asked.Request, nap));
                Expect.Equal("nap", world.ActivityOf(asked.Person));

                Expect.Equal(Status.NotFound, world.Choose(asked.Request, nap));
                Expect.True(!world.Answer(asked.Request, Outcome.Done));
                Expect.True(!world.Extend(asked.Request, 1));
                Expect.True(!world.TryGetRequest(asked.Request, out now));
            }
        }

        public static void TheGameWalksABodyAndSaysWhenItArrives()
        {
            using (World world = From(Well))
            {
                Person ann = world.FindPerson("ann");
                world.SetOwned(Owned.OwnsMovement);
                world.SetObserver(0, new Point(), 200);
                RequestInfo walk = world.Await(RequestKind.AskWalk);
                Expect.Equal(new Point(70, 0), walk.Position);

                world.ReportPoses(new[] { new BodyPose { Person = ann, Position = new Point(9, 4), Facing = 90 } }, 1);
                world.Step(1);
                Body body = world.GetBodies().Single();
                Expect.Equal(new Point(9, 4), body.Position);
                Expect.Near(90, body.Facing);
                Expect.True(body.Walking && !body.Dead && body.Request == walk.Request);

                world.Listen(EventKind.TripEnded);
                Expect.True(world.Answer(walk.Request, Outcome.Done));
                world.Step(0.1);
                Expect.Equal(ann, world.GetEvents().Single().Person);
                Expect.Equal("draw", world.GetString(world.GetBodies()[0].Animation));
            }
        }

        public static void BodiesAreOfferedLentAndTakenBack()
        {
            using (World world = From(Well))
            {
                world.SetOwned(Owned.OwnsBodies);
                world.SetObserver(3, new Point(), 200);
                Action[] takers =
                {
                    () => Expect.True(world.ReleaseBody(world.FindPerson("ann"))),
                    () => world.SetStreamed(null, false),
                    () => world.RemoveObserver(3),
                };
                foreach (Action takeBack in takers)
                {
                    world.Answer(world.Await(RequestKind.AskBody).Request, Outcome.Done);
                    Expect.Equal(1, world.GetBodies().Count);
                    takeBack();
                    Expect.Equal(0, world.GetBodies().Count);
                    world.SetStreamed(null, true);
                }
                Expect.True(!world.ReleaseBody(world.FindPerson("ann")));
            }
        }

        public static void AnOrderIsObeyedUntilItIsReleased()
        {
            using (World world = From(Well + "places.gate.position = [0, 30]"))
            {
                Person ann = world.FindPerson("ann");
                Place gate = world.FindPlace("gate");
                Order order = world.GiveOrder(new OrderDef { Kind = OrderKind.Go, Person = ann, Place = gate });
                world.Skip(3600);
                Expect.Equal(new Point(0, 30), world.GetPosition(ann));
                OrderInfo info = world.GetOrders().Single();
                Expect.True(info.Order == order && info.InCharge);
                Expect.True(world.ReleaseOrder(order) && !world.ReleaseOrder(order));
            }
        }

        public static void PeopleAreAddedKilledRevivedAndRemoved()
        {
            using (World world = From(Well + "people.bandits.count = 0"))
            {
                Place well = world.FindPlace("well");
                Person bjorn = world.AddPerson(new PersonSpec { Entry = "bandits", Name = "Bjørn", Home = well });
                Expect.Equal(bjorn, world.FindPerson("bandits#1"));
                Expect.Equal(well, world.GetPerson(bjorn).Home);
                world.SetValue(bjorn, ulong.MaxValue);
                Expect.Equal(ulong.MaxValue, world.GetValue(bjorn));
                world.Teleport(bjorn, new Point(5, 6));
                Expect.True(world.Kill(bjorn, "épée") && !world.Kill(bjorn));
                Expect.Equal("épée", world.GetPerson(bjorn).DiedOf.ToString());
                Expect.Equal(new Point(5, 6), world.GetPosition(bjorn));
                Expect.True(world.Revive(bjorn) && !world.Revive(bjorn));
                Expect.True(world.TryGetPerson(bjorn, out PersonInfo info) && info.Name.ToString() == "Bjørn");
                world.RemovePerson(bjorn);
                Expect.True(!world.TryGetPerson(bjorn, out info));
                Expect.Fails(Status.NotFound, () => world.GetPerson(bjorn));
            }
        }

        public static void PlacesLanesAndDoorsComeAndGo()
        {
            using (World world = From(Well + "areas.cellar.z = -3\nkinds.shed = {}"))
            {
                Place[] sheds = world.PutPlaces(
                    new PlaceSpec { Key = "a", Kind = "shed", Name = "Hütte", Position = new Point(1, 2), Slots = 3 },
                    new PlaceSpec { Key = "b", Kind = "shed", Area = "cellar" });
                Expect.Equal("Hütte", world.GetPlace(sheds[0]).Name.ToString());
                Expect.Equal(3u, world.GetPlace(sheds[0]).Slots);
                Expect.Equal("cellar", world.GetPlace(sheds[1]).Area.ToString());
                world.RemovePlace(sheds[0]);
                Expect.Equal(2, world.GetPlaces().Count);
                Expect.True(!world.TryGetPlace(sheds[0], out PlaceInfo shed) && world.TryGetPlace(sheds[1], out shed));

                Point start = new Point(), end = new Point(70, 0);
                Func<string, double> walkTo = area =>
                    world.TryFindRoute(start, null, end, area, out Route route) ? route.Length : -1;
                world.PutLanes(new LaneSpec { Key = "way", Points = new[] { start, end }, Length = 100 });
                Expect.Near(100, walkTo(null));
                world.RemoveLane("way");
                Expect.Near(70, walkTo(null));

                world.PutDoors(new DoorSpec { Key = "hatch", To = "cellar" });
                Expect.True(walkTo("cellar") >= 70);
                world.LockDoor("hatch", DoorLock.Locked);
                world.Listen(EventKind.OrderEnded);
                Person ann = world.FindPerson("ann");
                world.GiveOrder(new OrderDef { Kind = OrderKind.Go, Person = ann, Place = sheds[1] });
                world.Step(1);
                Expect.Equal(Outcome.Failed, world.GetEvents().Single().Outcome);
                world.RemoveDoor("hatch");
                Expect.Near(-1, walkTo("cellar"));
            }
        }

        public static void RecordsDescribeEveryoneOrThoseNamed()
        {
            using (World world = From(Well + "people.bob = {}"))
            {
                Person[] people = { world.FindPerson("bob"), world.FindPerson("ann") };
                world.Kill(people[0]);
                world.Step(10);
                Expect.Equal(0, world.GetRecords(new Person[0], 0).Count);
                View<Record> records = world.GetRecords(people, 2);
                Expect.True(records[0].Flags.HasFlag(RecordFlags.IsDead));
                Expect.Equal(RecordFlags.IsWalking, records[1].Flags);
                Expect.Equal(world.GetPosition(people[1]), records[1].Position);
                Expect.Equal("fetch_water", world.GetName(Table.Activities, records[1].Activity));
            }
        }
    }
}
