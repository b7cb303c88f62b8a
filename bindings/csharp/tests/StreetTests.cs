using System.Linq;
using static Populace.Tests.Worlds;

namespace Populace.Tests
{
    static class StreetTests
    {
        const string Yard = Well + @"
            items.stone = { in_hand = true }
            stimuli.shout.range = 100
            activities.jump = { reacts.to = 'shout', lasts = '2s play' }
            activities.let_go = { for_orders = true, drops = 'held' }
            activities.peer = {}
            objects.well = { offers = 'peer', chance = 0 }
            scenes.well = { parts.drawer = {}, tuples = 'full' }";

        public static void AStimulusIsSensedAndItsRecordingReplays()
        {
            using (World world = From(Yard), again = From(Yard))
            {
                Person ann = world.FindPerson("ann");
                world.RecordInputs(true);
                world.Step(1);
                Expect.True(world.RaiseStimulus("shout", new Point(5, 5)));
                world.Step(1);
                Expect.Equal("jump", world.ActivityOf(ann));
                Expect.Contains("reacted", world.GetPerception(ann).Reason.ToString());
                Expect.Fails(Status.NotFound, () => world.RaiseStimulus("shot", new Point()));

                again.PlayInputs(world.GetInputs());
                again.Step(2);
                Expect.Equal(2u, again.GetReplay().HashesMatched);
                PopulaceException error = Expect.Fails(Status.BadArgument, () => again.PlayInputs("\n1 kil"));
                Expect.Equal(2, error.Diagnostics.Single().Line);
            }
        }

        public static void ThingsAreDroppedAndPickedUp()
        {
            using (World world = From(Yard))
            {
                Person ann = world.FindPerson("ann");
                int letGo = world.GetIndex(Table.Activities, "let_go");
                Expect.True(!world.TryPerform(ann, letGo) && world.GetProblem().Length > 0);
                Expect.True(!world.TryDrop(new DropDef { Person = ann }, out Thing stone));
                Expect.True(world.TryDrop(new DropDef { Position = new Point(3, 4) }, out stone));
                Expect.Equal(new Point(3, 4), world.GetThings().Single().Position);
                Expect.True(world.TryPickUp(ann, stone) && !world.TryPickUp(ann, stone));
                Expect.True(world.TryPerform(ann, letGo));
                Expect.Equal(1, world.GetThings().Count);
            }
        }

        public static void APlaceHasOffersAndAScene()
        {
            using (World world = From(Yard))
            {
                Person ann = world.FindPerson("ann");
                Place well = world.FindPlace("well");
                Expect.Equal("peer", world.GetName(Table.Activities, world.GetOffers(well).Single()));
                Expect.True(!world.TryGetScene(new Holder { Place = well }, out Scene scene));
                world.Step(60);
                Expect.True(world.TryGetScene(new Holder { Person = ann }, out scene));
                Expect.Equal("drawer", scene.Members.Single().Part.ToString());
                Expect.True(scene.Tuples.Any(tuple => tuple.ToString() == "full"));
                Expect.True(!world.TryGetGroup(ann, out scene));
            }
        }
    }
}
