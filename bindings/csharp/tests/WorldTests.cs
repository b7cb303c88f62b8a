using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;
using static Populace.Tests.Worlds;

namespace Populace.Tests
{
    static class WorldTests
    {
        public static void ABadFileThrowsWithWhereAndWhat()
        {
            string text = Well.Replace("at = 'well'", "at = 'wel'");
            var options = new WorldOptions { Files = new[] { SourceFile.FromText("колодец.toml", text) } };
            PopulaceException error = Expect.Fails(Status.BadWorld, () => new World(options));
            Expect.Equal(Severity.Error, error.Diagnostics[0].Severity);
            Expect.Contains("колодец.toml:2:", error.Message);
            Expect.Contains("did you mean \"well\"?", error.Message);
        }

        public static void MisuseThrowsAndNamesTheCall()
        {
            using (World world = From(Well))
            {
                Expect.Contains("Step: ", Expect.Fails(Status.BadArgument, () => world.Step(double.NaN)).Message);
                Expect.Contains("zed", Expect.Fails(Status.NotFound, () => world.FindPerson("zed")).Message);
                Expect.True(!world.TryFindPlace("moon", out Place moon) && moon.IsNone);
                Expect.Throws<ArgumentException>(() => world.FindPerson("ann\0e"));
                Expect.Throws<ArgumentException>(() => world.FindPerson("\ud800"));
                Expect.Throws<ArgumentException>(() => world.GetIndex(Table.Roles, "king"));
                Expect.Throws<ArgumentOutOfRangeException>(() => world.ReportPoses(new BodyPose[1], 2));
            }
        }

        public static void ADisposedWorldAndItsViewsThrow()
        {
            World world = From(Well);
            View<Person> people = world.GetPeople();
            world.Dispose();
            world.Dispose();
            Expect.Throws<ObjectDisposedException>(() => world.Step(1));
            Expect.Throws<ObjectDisposedException>(() => world.FindPerson("ann"));
            Expect.Throws<ObjectDisposedException>(() => world.GetText("cellar"));
            Expect.Throws<ObjectDisposedException>(() => people.ToArray());
        }

        public static void AViewEndsWhenItsArrayDoes()
        {
            using (World world = From(Well))
            {
                Action[] enders =
                {
                    () => world.Step(1),
                    () => world.GetPeople(),
                    () => world.Reload(Options(Well)),
                    () => world.PutLanes(new LaneSpec { Key = "way", Points = new[] { new Point(), new Point(9, 0) } }),
                };
                foreach (Action end in enders)
                {
                    View<Person> people = world.GetPeople();
                    world.GetPlaces();
                    Expect.Equal(world.FindPerson("ann"), people[0]);
                    end();
                    Expect.Contains("GetPeople", Expect.Throws<InvalidOperationException>(() => people.Last()).Message);
                }
            }
        }

        public static void TextIsUtf8BothWays()
        {
            using (World world = From(Well + "people.zoe.name = 'Zoë 张 🐑'"))
            {
                Person zoe = world.FindPerson("Zoë 张 🐑");
                Expect.Equal("zoe", world.GetPerson(zoe).Key.ToString());
                Expect.Equal("Zoë 张 🐑", world.GetPerson(zoe).Name.ToString());
                Expect.Equal(null, world.GetPerson(zoe).DiedOf.ToString());
                foreach (string name in new[] { "Þóra", "Þórb", new string('語', 33) })
                {
                    world.ChangePerson(zoe, new PersonSpec { Name = name });
                    Expect.Equal(name, world.GetString(world.GetPerson(zoe).Name));
                }
                string speech = new string('語', 2000);
                Expect.Equal(speech, world.GetText(speech).ToString());
            }
        }

        public static void ALoadedSaveRunsOnAsTheOriginalDoes()
        {
            WorldOptions options = Village();
            using (var world = new World(options))
            {
                world.SkipTo(World.ParseTime("day 1 09:30"));
                ulong saved = world.GetHash();
                options.Save = world.Save();
                Expect.True(!world.TrySave(new byte[10], out int size));
                Expect.Equal(options.Save.Length, size);
                using (var loaded = new World(options))
                {
                    Expect.Equal(saved, loaded.GetHash());
                    world.Skip(World.ParseDuration("3h"));
                    int parts = 1;
                    while (!loaded.SkipToward(12.5 * 3600, 50)) ++parts;
                    Expect.True(parts > 1 && world.GetHash() != saved);
                    Expect.Equal(world.GetHash(), loaded.GetHash());
                }
                world.Reload(options);
                Expect.Equal(saved, world.GetHash());
                options.Save[size / 2] ^= 1;
                Expect.True(Expect.Fails(Status.BadSave, () => world.Reload(options)).Diagnostics.Count > 0);
                Expect.Equal(saved, world.GetHash());
            }
        }

        public static void AReloadTellsWhatItRepaired()
        {
            using (World world = From(Well))
            {
                world.Step(5);
                world.Reload(Options(Well.Replace("fetch_water", "wish")));
                Expect.Lists("wish", world.GetNames(Table.Activities));
                Expect.True(world.Diagnostics.Any(note => note.Severity == Severity.Repair));
            }
        }

        public static void ABadTimeSaysWhy() =>
            Expect.Contains("soon", Expect.Fails(Status.BadArgument, () => World.ParseTime("soon")).Message);

        public static void PacksSettingsAndTheSeedArrive()
        {
            WorldOptions options = Options(Well);
            options.Packs = new[] { new[] { SourceFile.FromText("mod.toml", "people.bob = {}") } };
            options.Settings = new[] { "clock.scale=7" };
            options.Seed = ulong.MaxValue - 1;
            using (var world = new World(options))
            {
                Expect.Equal(2u, world.GetInfo().People);
                Expect.Equal(ulong.MaxValue - 1, world.GetInfo().Seed);
                Expect.Equal(7.0, world.GetEnvironment().Scale);
                world.SetScale(20);
                Expect.Equal(20.0, world.GetEnvironment().Scale);
            }
        }

        public static void TheFileHookReadsRefusesOrThrows()
        {
            var options = new WorldOptions { Files = new[] { new SourceFile("puits-é.toml") } };
            options.ReadFile = name => name == "puits-é.toml" ? Encoding.UTF8.GetBytes(Well) : null;
            using (var world = new World(options)) Expect.Equal(1u, world.GetInfo().People);
            options.ReadFile = name => null;
            Expect.Contains("puits-é.toml", Expect.Fails(Status.BadWorld, () => new World(options)).Message);
            options.ReadFile = name => { throw new IOException("no disc"); };
            Expect.Equal("no disc", Expect.Throws<IOException>(() => new World(options)).Message);
        }

        public static void HooksForTasksAndMemoryAreCalledAndChangeNothing()
        {
            WorldOptions options = Options(Well + "people.crowd.count = 5000");
            ulong plain;
            using (var world = new World(options))
            {
                world.Skip(3600);
                plain = world.GetHash();
            }
            options.Raw.RunTasks = Marshal.GetFunctionPointerForDelegate(RunTasks);
            options.Raw.Workers = 4;
            options.Raw.Allocate = Marshal.GetFunctionPointerForDelegate(Allocate);
            options.Raw.Deallocate = Marshal.GetFunctionPointerForDelegate(Free);
            using (var world = new World(options))
            {
                world.Skip(3600);
                Expect.Equal(plain, world.GetHash());
                Expect.True(batches > 0 && bytesHeld > 0, $"tasks and memory, but got {batches} and {bytesHeld}");
            }
            Expect.Equal(0, bytesHeld);
        }

        public static void EventsComeToThoseWhoListen()
        {
            using (World world = From(Well))
            {
                Person ann = world.FindPerson("ann");
                world.Listen(EventKind.TripEnded, ann);
                world.Listen(EventKind.StageStarted, once: true);
                world.Listen(EventKind.ActivityEnded);
                world.StopListening(EventKind.ActivityEnded);
                world.Skip(7200);
                View<WorldEvent> events = world.GetEvents();
                Expect.Lists("TripEnded StageStarted", events.Select(happened => happened.Kind));
                Expect.Equal(ann, events[0].Person);
                Expect.Equal(world.FindPlace("well"), events[0].Place);
                Expect.Equal("draw", events[1].Animation.ToString());
                Expect.Equal(new Point(70, 0), world.GetPosition(ann));
            }
        }

        public static void ARuleIsExplainedWithItsClauses()
        {
            using (var world = new World(Village()))
            {
                RuleInfo rule = world.ExplainRules("a_death").First();
                Expect.True(rule.State == RuleState.RuleUnmet);
                Expect.Equal("not self.alive", rule.Clauses.First().Text.ToString());
                Expect.Equal(0, world.GetFailures(rule.Holder.Person).Count);
            }
        }

        public static void ADecisionIsExplainedWithItsVotes()
        {
            using (var world = new World(Village()))
            {
                Person guard = world.FindPerson("brand");
                Explanation options = world.GetOptions(guard);
                Option allowed = options.Options.First(option => option.RuledOut.IsNull && option.Total != 0);
                Expect.Equal(options.Voters.Count, options.VotesFor(allowed).Count);
                Expect.Near(allowed.Total, options.VotesFor(allowed).Sum());
                world.Watch(guard);
                world.Skip(12 * 3600);
                Expect.True(world.Explain(guard).Cause != Cause.Unrecorded);
                Expect.Equal(world.GetPerson(guard).Activity, world.GetStack(guard).Last().Activity);
            }
        }

        public static void TheVillageCanBeReadAndNudged()
        {
            using (var world = new World(Village()))
            {
                Person jory = world.FindPerson("jory");
                int coin = world.GetIndex(Table.Items, "coin"), mood = world.GetIndex(Table.Needs, "mood");
                Expect.Equal(-40, world.ChangeItems(jory, coin, -1000));
                Expect.Equal(0, world.GetItems(jory)[coin]);
                Expect.Equal(40, world.GetAccounts()[coin].Lost);
                world.SetNeed(jory, mood, -0.25);
                Expect.Near(-0.25, world.GetNeeds(jory)[mood].Level);
                double rate = world.GetInfluences(jory).Where(each => each.Need == mood).Sum(each => each.Rate);
                Expect.Near(world.GetNeeds(jory)[mood].Rate, rate);
                Expect.True(world.TryGetLabels("people", "jory", out Labels labels));
                Expect.Lists("reeve", labels.Tags);
                Expect.Lists("lycanthrope", world.GetPerson(world.FindPerson("ulric")).Traits);
                Expect.Lists("cloth_stall fish_stall", world.GetSlots(world.FindPlace("market")).Select(s => s.Anchor));
                world.SetWeather("snow");
                world.Skip(3600);
                Expect.Equal("snow", world.GetEnvironment().Weather.ToString());
                Expect.Equal(world.GetInfo().People, world.GetTallies().Sum(tally => tally.People));
            }
        }

        public static void VariablesHoldNumbersAndWords()
        {
            using (World world = From(Well + "vars = { alarm = 0, mood.words = ['calm', 'tense'] }"))
            {
                world.SetVar(Holder.World, "alarm", 2.5);
                world.SetVar(Holder.World, "mood", "tense");
                Expect.Equal(2.5, world.GetVar(Holder.World, "alarm").Number);
                Expect.Equal("tense", world.GetVar(Holder.World, "mood").Word.ToString());
            }
        }

        static long batches, bytesHeld;

        static readonly TaskHook RunTasks = (context, task, work, count) =>
        {
            ++batches;
            var body = Marshal.GetDelegateForFunctionPointer<TaskBody>(task);
            Parallel.For(0, count, index => body(work, (uint)index));
        };

        // The address to free lies just before the aligned block.
        static readonly AllocateHook Allocate = (context, size, alignment) =>
        {
            Interlocked.Add(ref bytesHeld, (long)size);
            IntPtr whole = Marshal.AllocHGlobal((int)size + 128);
            var block = (IntPtr)(((long)whole + 128) & ~63L);
            Marshal.WriteIntPtr(block, -IntPtr.Size, whole);
            return block;
        };

        static readonly FreeHook Free = (context, block, size) =>
        {
            Interlocked.Add(ref bytesHeld, -(long)size);
            Marshal.FreeHGlobal(Marshal.ReadIntPtr(block, -IntPtr.Size));
        };
    }
}
