import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tables.models.rounds
import tables.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        max_length=30,
                        unique=True,
                        validators=[tables.names.validate_name],
                        verbose_name="name",
                    ),
                ),
                ("name_key", models.CharField(editable=False, max_length=90, unique=True)),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("is_staff", models.BooleanField(default=False, verbose_name="staff status")),
                (
                    "coach",
                    models.CharField(
                        choices=[
                            ("off", "Off, unless I ask for a hint"),
                            ("mistakes", "Speaks after a mistake"),
                            ("always", "Always shows the values"),
                        ],
                        default="mistakes",
                        max_length=8,
                    ),
                ),
                ("ranked", models.BooleanField(default=True)),
                (
                    "joined_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, editable=False, verbose_name="joined"
                    ),
                ),
                (
                    "deleted_at",
                    models.DateTimeField(editable=False, null=True, verbose_name="deleted"),
                ),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("number", models.PositiveIntegerField(default=1, verbose_name="number")),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("betting", "Betting"),
                            ("playing", "Playing"),
                            ("finished", "Finished"),
                            ("void", "Void"),
                        ],
                        default="betting",
                        max_length=8,
                        verbose_name="state",
                    ),
                ),
                ("revision", models.PositiveIntegerField(default=0)),
                ("format_version", models.PositiveSmallIntegerField(default=1)),
                (
                    "server_seed",
                    models.CharField(
                        default=tables.models.rounds.new_server_seed, editable=False, max_length=64
                    ),
                ),
                ("moves", models.TextField(blank=True, verbose_name="moves")),
                ("marks", models.JSONField(default=dict)),
                ("dealer_cards", models.TextField(blank=True, verbose_name="dealer’s cards")),
                ("deadline", models.DateTimeField(null=True)),
                ("finished_at", models.DateTimeField(null=True, verbose_name="finished")),
            ],
            options={
                "verbose_name": "round",
                "verbose_name_plural": "rounds",
            },
        ),
        migrations.CreateModel(
            name="Secret",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("value", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.CharField(db_index=True, max_length=64)),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Account",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                ("balance", models.BigIntegerField(verbose_name="balance")),
                ("closed", models.BooleanField(default=False, verbose_name="closed")),
                ("rounds", models.PositiveIntegerField(default=0, verbose_name="rounds")),
                ("won", models.PositiveIntegerField(default=0, verbose_name="won")),
                ("lost", models.PositiveIntegerField(default=0, verbose_name="lost")),
                ("staked", models.BigIntegerField(default=0, verbose_name="staked")),
                ("net", models.BigIntegerField(default=0, verbose_name="net winnings")),
            ],
            options={
                "verbose_name": "account",
                "verbose_name_plural": "accounts",
            },
        ),
        migrations.CreateModel(
            name="HouseRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40, unique=True, verbose_name="name")),
                ("slug", models.SlugField(max_length=40, unique=True, verbose_name="address")),
                ("min_bet", models.PositiveIntegerField(default=100, verbose_name="minimum bet")),
                ("max_bet", models.PositiveIntegerField(default=50000, verbose_name="maximum bet")),
                (
                    "retired",
                    models.BooleanField(
                        default=False,
                        help_text="A retired game takes no bets. Its open rounds can be finished.",
                        verbose_name="retired",
                    ),
                ),
                (
                    "in_use",
                    models.BooleanField(default=False, editable=False, verbose_name="rules fixed"),
                ),
                (
                    "variant",
                    models.CharField(
                        choices=[("blackjack", "Blackjack"), ("17-und-4", "17+4")],
                        default="blackjack",
                        max_length=10,
                        verbose_name="variant",
                    ),
                ),
                (
                    "decks",
                    models.PositiveSmallIntegerField(
                        choices=[
                            (1, "1"),
                            (2, "2"),
                            (3, "3"),
                            (4, "4"),
                            (5, "5"),
                            (6, "6"),
                            (7, "7"),
                            (8, "8"),
                        ],
                        default=1,
                        verbose_name="decks",
                    ),
                ),
                (
                    "dealer_stands_on",
                    models.PositiveSmallIntegerField(
                        choices=[(15, "15"), (16, "16"), (17, "17")],
                        default=17,
                        verbose_name="dealer stands on",
                    ),
                ),
                (
                    "dealer_hits_soft_17",
                    models.BooleanField(default=False, verbose_name="dealer hits soft 17"),
                ),
                (
                    "dealer_wins_ties",
                    models.BooleanField(default=False, verbose_name="dealer wins ties"),
                ),
                (
                    "blackjack_pays",
                    models.CharField(
                        choices=[("3/2", "3:2"), ("6/5", "6:5"), ("1", "1:1"), ("2", "2:1")],
                        default="3/2",
                        max_length=3,
                        verbose_name="blackjack pays",
                    ),
                ),
                (
                    "double",
                    models.CharField(
                        choices=[
                            ("none", "never"),
                            ("any", "on any two cards"),
                            ("9-11", "on hard 9 to 11"),
                            ("10-11", "on hard 10 and 11"),
                        ],
                        default="none",
                        max_length=5,
                        verbose_name="double",
                    ),
                ),
                (
                    "double_after_split",
                    models.BooleanField(default=False, verbose_name="double after split"),
                ),
                (
                    "max_hands",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "never"), (2, "to two hands"), (4, "to four hands")],
                        default=1,
                        verbose_name="split",
                    ),
                ),
                ("surrender", models.BooleanField(default=False, verbose_name="late surrender")),
                ("insurance", models.BooleanField(default=False, verbose_name="insurance")),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
                "ordering": ["pk"],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("max_bet__gte", models.F("min_bet")),
                            ("min_bet__gt", 0),
                            ("min_bet__lte", 500),
                        ),
                        name="bet_limits",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Bet",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                (
                    "client_seed",
                    models.CharField(blank=True, max_length=64, verbose_name="client seed"),
                ),
                (
                    "placed_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("amount", models.PositiveIntegerField(verbose_name="bet")),
                ("staked", models.PositiveIntegerField(verbose_name="staked")),
                ("abandoned", models.BooleanField(default=False)),
                (
                    "result",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("push", "Push"),
                            ("void", "Void"),
                        ],
                        max_length=4,
                        verbose_name="result",
                    ),
                ),
                ("payout", models.PositiveIntegerField(default=0, verbose_name="payout")),
                ("cards", models.TextField(blank=True, verbose_name="cards")),
                ("number", models.PositiveIntegerField(null=True)),
                ("balance_after", models.BigIntegerField(null=True, verbose_name="balance")),
                ("unaided", models.PositiveSmallIntegerField(default=0)),
                ("unaided_right", models.PositiveSmallIntegerField(default=0)),
                ("hinted", models.PositiveSmallIntegerField(default=0)),
                ("hinted_right", models.PositiveSmallIntegerField(default=0)),
                ("mistake_cost", models.FloatField(default=0)),
                ("share_token", models.CharField(blank=True, editable=False, max_length=32)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bets",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="player",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.houserules",
                        verbose_name="game",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="bets",
                        to="tables.round",
                        verbose_name="round",
                    ),
                ),
            ],
            options={
                "verbose_name": "bet",
                "verbose_name_plural": "bets",
            },
        ),
        migrations.CreateModel(
            name="Mistake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cards", models.TextField()),
                ("upcard", models.CharField(max_length=2)),
                ("options", models.TextField()),
                ("shape", models.CharField(max_length=9)),
                ("total", models.PositiveSmallIntegerField()),
                ("against", models.PositiveSmallIntegerField()),
                ("move", models.CharField(max_length=9)),
                ("best", models.CharField(max_length=9)),
                ("cost", models.FloatField()),
                (
                    "bet",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.bet",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.houserules",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="mistakes",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("size", models.PositiveSmallIntegerField(default=1, verbose_name="seats")),
                ("listed", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("turn_seconds", models.PositiveSmallIntegerField(default=30)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        to="tables.houserules",
                        verbose_name="game",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("left_at", models.DateTimeField(null=True)),
                ("missed", models.PositiveSmallIntegerField(default=0)),
                ("removed", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="round",
            name="table",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="rounds",
                to="tables.table",
                verbose_name="table",
            ),
        ),
        migrations.CreateModel(
            name="Transfer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("welcome", "Starting balance"),
                            ("top-up", "New game"),
                            ("payout", "Payout"),
                            ("refund", "Stake returned"),
                            ("credit", "Credit"),
                            ("bet", "Bet"),
                            ("double", "Double"),
                            ("split", "Split"),
                            ("insure", "Insurance"),
                            ("debit", "Debit"),
                            ("closing", "Account closed"),
                        ],
                        max_length=10,
                        verbose_name="kind",
                    ),
                ),
                ("amount", models.BigIntegerField(verbose_name="amount")),
                ("balance_after", models.BigIntegerField(verbose_name="balance")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="time"),
                ),
                ("reason", models.CharField(blank=True, max_length=200, verbose_name="reason")),
                ("key", models.UUIDField(editable=False, null=True)),
                (
                    "author",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="author",
                    ),
                ),
                (
                    "bet",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="tables.bet",
                        verbose_name="bet",
                    ),
                ),
                (
                    "account",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="transfers",
                        to="tables.account",
                        verbose_name="account",
                    ),
                ),
            ],
            options={
                "verbose_name": "transfer",
                "verbose_name_plural": "transfers",
            },
        ),
        migrations.AddConstraint(
            model_name="account",
            constraint=models.CheckConstraint(
                condition=models.Q(("balance__gte", 0)), name="no_overdraft"
            ),
        ),
        migrations.AddIndex(
            model_name="mistake",
            index=models.Index(fields=["player", "game", "id"], name="own_mistakes"),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(
                condition=models.Q(("result", "")), fields=["player"], name="stakes_in_play"
            ),
        ),
        migrations.AddIndex(
            model_name="bet",
            index=models.Index(fields=["game", "placed_at"], name="leaderboard"),
        ),
        migrations.AddConstraint(
            model_name="bet",
            constraint=models.UniqueConstraint(fields=("round", "player"), name="one_bet_each"),
        ),
        migrations.AddConstraint(
            model_name="bet",
            constraint=models.UniqueConstraint(fields=("player", "number"), name="history"),
        ),
        migrations.AddConstraint(
            model_name="bet",
            constraint=models.UniqueConstraint(
                condition=models.Q(("share_token__gt", "")),
                fields=("share_token",),
                name="share_links",
            ),
        ),
        migrations.AddConstraint(
            model_name="table",
            constraint=models.UniqueConstraint(
                condition=models.Q(("size", 1)), fields=("host", "game"), name="one_own_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "player"), name="one_seat_each"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                condition=models.Q(("left_at", None)),
                fields=("table", "position"),
                name="one_to_a_seat",
            ),
        ),
        migrations.AddIndex(
            model_name="round",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)), fields=["deadline"], name="running"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="round_numbers"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state__in", ["betting", "playing"])),
                fields=("table",),
                name="one_open_round",
            ),
        ),
        migrations.AddIndex(
            model_name="transfer",
            index=models.Index(fields=["account", "id"], name="statement"),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gt", 0)), name="positive_transfer"
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind__in", ["payout", "refund"])),
                fields=("bet",),
                name="one_payout",
            ),
        ),
        migrations.AddConstraint(
            model_name="transfer",
            constraint=models.UniqueConstraint(
                condition=models.Q(("key__isnull", False)), fields=("key",), name="one_time_key"
            ),
        ),
    ]
