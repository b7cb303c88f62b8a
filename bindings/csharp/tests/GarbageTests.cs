using System;

namespace Populace.Tests
{
    static class GarbageTests
    {
        public static void AFrameMakesNoGarbage()
        {
            WorldOptions options = Worlds.Village();
            using (var world = new World(options))
            {
                foreach (EventKind kind in Enum.GetValues(typeof(EventKind))) world.Listen(kind);
                world.SetOwned(Owned.OwnsBodies | Owned.OwnsMovement | Owned.OwnsTransfers);
                options.Save = world.Save();
                // The same frames are played twice, so that the first time meets each word and fills each cache.
                world.Reload(options);
                new Game(world).Play();
                world.Reload(options);

                var game = new Game(world);
                long before = GC.GetAllocatedBytesForCurrentThread();
                game.Play();
                Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
                foreach (int count in new[] { game.Events, game.Answers, game.Late, game.Words, game.Records })
                {
                    Expect.True(count > 100, $"plenty of each thing to be read, but one had {count}");
                }
            }
        }

        public static void TheMeterSeesASingleString()
        {
            using (World world = Worlds.From(Worlds.Well))
            {
                Text key = world.GetPerson(world.FindPerson("ann")).Key;
                long before = GC.GetAllocatedBytesForCurrentThread();
                GC.KeepAlive(key.ToString());
                Expect.True(GC.GetAllocatedBytesForCurrentThread() > before);
            }
        }

        sealed class Game
        {
            readonly World world;
            readonly BodyPose[] poses = new BodyPose[500];
            readonly Person[] shown = new Person[500];
            public int Events, Answers, Late, Words, Records;

            public Game(World world) { this.world = world; }

            public void Play()
            {
                for (int frame = 0; frame < 3000; ++frame)
                {
                    world.SetObserver(0, new Point(frame % 100, 0), 150);
                    world.SetObserver(1, new Point(-8, 12), 20, "cellar");
                    world.Step(0.25);
                    foreach (WorldEvent happened in world.GetEvents())
                    {
                        if (world.GetString(happened.Name) != null) ++Events;
                    }
                    MoveBodies();
                    if (frame % 4 == 0) Answer();
                }
            }

            void MoveBodies()
            {
                int count = 0;
                foreach (Body body in world.GetBodies())
                {
                    if (world.GetString(body.Animation) != null) ++Words;
                    if (world.GetName(Table.Activities, world.GetPerson(body.Person).Activity) != null) ++Words;
                    Text area = world.GetText(world.GetString(body.Area));
                    poses[count] = new BodyPose { Person = body.Person, Position = body.Position, Area = area };
                    shown[count++] = body.Person;
                }
                world.ReportPoses(poses, count);
                foreach (Record record in world.GetRecords(shown, count))
                {
                    if ((record.Flags & RecordFlags.HasBody) != 0) ++Records;
                }
            }

            void Answer()
            {
                foreach (RequestInfo request in world.GetRequests())
                {
                    if (world.Answer(request.Request, Outcome.Done)) ++Answers;
                    if (!world.Answer(request.Request, Outcome.Done)) ++Late;
                }
            }
        }
    }
}
