using System.Linq;
using static Populace.Tests.Worlds;

namespace Populace.Tests
{
    static class SocietyTests
    {
        const string Camp = @"
            places = { camp.position = [0, 0], spring.position = [90, 0] }
            stimuli.theft.remembered = '2d'
            activities.drink.at = 'spring'
            roles.settler.explores = true
            people = { ann.start = 'camp', bob.start = 'camp' }";

        public static void HouseholdsAgesAndSeedsAreRead()
        {
            const string cottage = @"
                households = {}
                places.cottage.position = [0, 0]
                activities.rest.at = 'home'
                roles.any = {}
                people.ann = { family = 'ash', home = 'cottage', age = 31 }
                people.bob = { family = 'ash', home = 'cottage', age = 33 }";
            using (World world = From(cottage))
            {
                Person ann = world.FindPerson("ann"), bob = world.FindPerson("bob");
                Expect.Equal(2, world.GetHousehold(ann).Members.Count());
                Expect.Equal(31, world.GetPerson(ann).Age);
                Expect.True(world.GetPerson(ann).Seed != world.GetPerson(bob).Seed);
            }
        }

        public static void ForecastsAndProfilesAreRead()
        {
            using (World world = From(Camp))
            {
                Person ann = world.FindPerson("ann"), bob = world.FindPerson("bob");
                world.SetOpinion(ann, bob, 70);
                Profile profile = world.GetProfile(ann);
                Expect.Equal("friend", profile.Ties.Single().Relation.ToString());
                Expect.True(profile.Text.ToString().StartsWith("Ann is a settler"));
                Expect.True(world.GetPeopleAt(profile.Place).Contains(ann));
                Expect.True(world.GetForecast(ann, 86400).Reason.ToString().EndsWith("."));
            }
        }

        public static void VillagesPathsAndOffersAreReadAndMade()
        {
            const string market = @"
                paths = {}
                items = { fish = {}, coin = {} }
                kinds.camp = {}
                places = { camp.position = [0, 0], spring.position = [90, 0] }
                factions.villages = { members = 'everyone', each = 'camp' }
                activities.drink.at = 'spring'
                roles.any = { items = { fish = 9, coin = 9 }, wants.items = { fish = 2, coin = 1 } }
                people = { ann.start = 'camp', bob.start = 'camp' }";
            using (World world = From(market))
            {
                Person ann = world.FindPerson("ann"), bob = world.FindPerson("bob");
                Expect.Equal(2u, world.GetVillages().Single().People);
                Expect.Equal(0.0, world.GetRelation(world.FindPlace("camp"), world.FindPlace("spring")));
                Expect.True(!world.TryMakeOffer(ann, bob, 1, 1, 0, 1, out int asked) && asked > 1);
                Expect.True(world.TryMakeOffer(ann, bob, 1, 1, 0, asked, out asked));
                world.Step(1);
                Expect.True(world.GetPaths(default(Point), 100).Any());
            }
        }

        public static void RelationsAndMemoriesAreReadAndSet()
        {
            using (World world = From(Camp), plain = From(Well))
            {
                Person ann = world.FindPerson("ann"), bob = world.FindPerson("bob");
                world.SetOpinion(ann, bob, 70);
                world.SetSpouse(ann, bob);
                world.SetNews(ann, "theft", bob);
                Expect.True(world.TryGetLife(ann, out Life life));
                Expect.Equal(bob, life.Spouse);
                Expect.Equal(70f, life.Ties.Single().Opinion);
                Expect.Equal("theft", life.News.Single().Stimulus.ToString());

                world.SetMemory(ann, world.FindPlace("spring"));
                Expect.True(world.TryGetMemory(ann, out PlaceMemory memory));
                Expect.Equal(world.FindPlace("spring"), memory.Places.Single().Place);
                Expect.True(!plain.TryGetLife(plain.FindPerson("ann"), out life));
            }
        }
    }
}
