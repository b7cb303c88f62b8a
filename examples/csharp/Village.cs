// A player walks down the village's high street, sends for the smith, then saves and loads.
using System;
using Populace;

static class Village
{
    const float FrameSeconds = 1f / 30;
    const float WalkingSpeed = 1.4f; // metres per second
    const float SightRadius = 25;    // metres

    static int Main(string[] args)
    {
        if (args.Length != 1)
        {
            Console.Error.WriteLine("usage: village.exe FOLDER_OF_THE_VILLAGE");
            return 2;
        }
        try
        {
            var options = new WorldOptions { Files = SourceFile.FromFolder(args[0]) };
            using (var world = new World(options))
            {
                Play(world);
                SaveAndLoad(world, options);
            }
            return 0;
        }
        catch (Exception error) when (error is PopulaceException || error is System.IO.IOException)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    static void Play(World world)
    {
        world.SkipTo(World.ParseTime("day 1 08:15"));
        world.Listen(EventKind.Appeared);
        world.Listen(EventKind.ActivityStarted);
        world.Listen(EventKind.OrderArrived);

        world.GiveOrder(new OrderDef
        {
            Kind = OrderKind.Go,
            Person = world.FindPerson("alda"),
            Place = world.FindPlace("east_gate"),
        });

        for (var player = new Point(-85, 0); player.X < 80; player.X += WalkingSpeed * FrameSeconds)
        {
            world.SetObserver(0, player, SightRadius);
            world.Step(FrameSeconds);
            foreach (WorldEvent happened in world.GetEvents()) Tell(world, happened);
        }

        foreach (Body body in world.GetBodies())
        {
            string name = world.GetString(world.GetPerson(body.Person).Name);
            Console.WriteLine($"In sight: {name} at {body.Position}, {world.GetString(body.Animation) ?? "idle"}");
        }
    }

    static void Tell(World world, WorldEvent happened)
    {
        PersonInfo person = world.GetPerson(happened.Person);
        string clock = TimeSpan.FromSeconds(happened.Time).ToString(@"hh\:mm");
        switch (happened.Kind)
        {
            case EventKind.Appeared:
                string doing = world.GetName(Table.Activities, person.Activity) ?? "no activity";
                Console.WriteLine($"{clock} {person.Name} appears: {doing}");
                break;
            case EventKind.ActivityStarted:
                if (!person.HasBody) break;
                Console.WriteLine($"{clock} {person.Name} starts {world.GetName(Table.Activities, happened.Activity)}");
                break;
            case EventKind.OrderArrived:
                Console.WriteLine($"{clock} {person.Name} has come to {world.GetPlace(happened.Place).Name}");
                break;
        }
    }

    static void SaveAndLoad(World world, WorldOptions options)
    {
        options.Save = world.Save();
        using (var loaded = new World(options))
        {
            bool same = loaded.GetHash() == world.GetHash();
            Console.WriteLine($"Saved {options.Save.Length} bytes. The loaded world {(same ? "matches" : "differs")}.");
        }
    }
}
