CREATE TABLE "faults" (
	"id" text COLLATE "C" PRIMARY KEY NOT NULL,
	"position" bigint NOT NULL,
	"record_id" text NOT NULL,
	"step" text COLLATE "C" NOT NULL,
	"error" text NOT NULL,
	"retry" text NOT NULL,
	"status" text NOT NULL,
	"marked" boolean NOT NULL
);
--> statement-breakpoint
ALTER TABLE "settings" ADD COLUMN "rules" integer DEFAULT 1 NOT NULL;--> statement-breakpoint
ALTER TABLE "settings" ADD COLUMN "books_id" text;--> statement-breakpoint
ALTER TABLE "settings" ADD COLUMN "unconfirmed" jsonb DEFAULT '[]'::jsonb NOT NULL;--> statement-breakpoint
CREATE INDEX "faults_open" ON "faults" USING btree ("step") WHERE status = 'open';--> statement-breakpoint
CREATE INDEX "faults_unmarked" ON "faults" USING btree ("position") WHERE not marked;