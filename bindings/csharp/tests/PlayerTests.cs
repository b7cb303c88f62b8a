using System.Linq;
using static Populace.Tests.Worlds;

namespace Populace.Tests
{
    static class PlayerTests
    {
        const string Market = @"
            items = { coin.money = true, bread.price = 10 }
            places.stall = { position = [0, 0], items.bread = 5 }
            factions.town = { members = 'baker', at = 'stall' }
            lines.hello = { topic = 'greeting', say = 'Hello, {partner}.' }
            activities.mind.at = 'stall'
            activities.tip = { for_players = true, with = true, gives.coin = 1 }
            roles.any = {}
            people = { baker.start = 'stall', player = { start = 'stall', items.coin = 3 } }";

        public static void APlayerIsMadeGreetedAndChargedByTheirStanding()
        {
            using (World world = From(Market))
            {
                Person me = world.AddPlayer(new PlayerSpec { Name = "Robin", Radius = 30 });
                Person baker = world.FindPerson("baker");
                world.Step(1);
                Expect.Equal(me, world.GetPlayers().Single());
                Expect.True(world.TryPerformWith(me, "tip"));
                Expect.Equal("hello", world.GetLines().Single().Id.ToString());
                Expect.True(world.TrySay(baker, "greeting", me));

                world.ChangeStanding(me, "town", -50);
                Expect.Equal(-50.0, world.GetStanding(me, "town"));
                Expect.True(world.TryGetPrice(me, new Holder { Person = baker }, 0, out Price price));
                Expect.Equal(15, price.ToBuy);
                Expect.True(world.ReleasePlayer(me) && !world.ReleasePlayer(me));
            }
        }

        public static void AnOrderIsAimedAtAPoint()
        {
            using (World world = From(Market))
            {
                Order order = world.GiveOrder(
                    new OrderDef { Kind = OrderKind.Follow, Person = world.FindPerson("baker"), HasPosition = true });
                Expect.True(world.AimOrder(order, new Point { X = 9 }));
                world.ReleaseOrder(order);
                Expect.True(!world.AimOrder(order, new Point { X = 9 }));
            }
        }
    }
}
